package io.jenkins.plugins.fairlane.engine.policy;

import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.input.Values;

/**
 * Cores and memory, of an agent or of a task. Either is 0 where it is not known.
 *
 * @param memoryMb in units of 2^20 bytes
 */
public record Size(double cpus, int memoryMb) {
    public static final Size NONE = new Size(0, 0);

    public static final Key<Double> CPUS = Keys.number("cpus", 0.001, 1_000_000).titled("Cores");
    public static final Key<Integer> MEMORY_MB = Keys.count("memoryMb", 1).titled("Memory in megabytes");

    /** About what a client of Docker takes while its container does the work. */
    private static final Size NEXT_TO_NOTHING = new Size(0.05, 64);

    /** What a pool, an agent or some options state. */
    public static Size of(Values values) {
        return of(values.get(CPUS, 0.0), values.get(MEMORY_MB, 0));
    }

    public static Size of(double cpus, int memoryMb) {
        return cpus == 0 && memoryMb == 0 ? NONE : new Size(cpus, memoryMb);
    }

    public boolean isNone() {
        return cpus == 0 && memoryMb == 0;
    }

    /** Whether a task that is measured at this may well do its work where it cannot be seen. */
    public boolean isNextToNothing() {
        return usesNoCpu() && memoryMb < NEXT_TO_NOTHING.memoryMb;
    }

    public boolean usesNoCpu() {
        return cpus < NEXT_TO_NOTHING.cpus;
    }

    /** Each figure that is not known is taken from the other. */
    public Size orElse(Size other) {
        if (isNone() || other.isNone()) {
            return isNone() ? other : this;
        }
        return new Size(cpus > 0 ? cpus : other.cpus, memoryMb > 0 ? memoryMb : other.memoryMb);
    }

    public Size max(Size other) {
        return other.isNone() ? this : new Size(Math.max(cpus, other.cpus), Math.max(memoryMb, other.memoryMb));
    }

    /** The smaller of each figure, as far as both know it. */
    public Size min(Size other) {
        Size one = orElse(other);
        Size another = other.orElse(this);
        return of(Math.min(one.cpus, another.cpus), Math.min(one.memoryMb, another.memoryMb));
    }

    public Size dividedBy(int parts) {
        return of(cpus / parts, memoryMb / parts);
    }
}

package io.jenkins.plugins.fairlane.engine.history;

import io.jenkins.plugins.fairlane.engine.history.SizeHistory.Source;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;

/** What the latest runs of one block have used. Immutable. */
final class BlockSizes {
    /** A figure that was measured as 0 is known, and a 0 would say that it is not. */
    private static final Size LEAST = new Size(0.001, 1);

    private final String name;
    private final Source source;

    /** Each run's mean CPUs and its peak memory in turn, oldest first. */
    private final float[] latest;

    private BlockSizes(String name, Source source, float[] runs) {
        this.name = name.intern();
        this.source = source;
        this.latest = Arrays.copyOfRange(runs, Math.max(0, runs.length - 2 * BlockHistory.LATEST_KEPT), runs.length);
    }

    static BlockSizes named(String name, Source source) {
        return new BlockSizes(name, source, new float[0]);
    }

    static BlockSizes restore(SavedMemory.Sizes saved) {
        BlockSizes block = named(saved.block(), Objects.requireNonNull(saved.source()));
        for (Size run : saved.latest()) {
            block = block.with(run);
        }
        return block;
    }

    String name() {
        return name;
    }

    boolean isOf(String block, Source wanted) {
        // Names of one job's blocks tend to share a long prefix, and their hashes are cached.
        return source == wanted && name.hashCode() == block.hashCode() && name.equals(block);
    }

    /** None if that is next to nothing. */
    Size largest() {
        float cpus = 0;
        float memoryMb = 0;
        for (int at = 0; at < latest.length; at += 2) {
            cpus = latest[at] > cpus ? latest[at] : cpus;
            memoryMb = latest[at + 1] > memoryMb ? latest[at + 1] : memoryMb;
        }
        Size largest = size(cpus, memoryMb);
        return largest.isNextToNothing() ? Size.NONE : largest.max(LEAST);
    }

    BlockSizes with(Size run) {
        float[] runs = Arrays.copyOf(latest, latest.length + 2);
        runs[latest.length] = (float) run.cpus();
        runs[latest.length + 1] = run.memoryMb();
        return new BlockSizes(name, source, runs);
    }

    SavedMemory.Sizes save() {
        return new SavedMemory.Sizes(
                name,
                source,
                IntStream.range(0, latest.length / 2)
                        .mapToObj(run -> size(latest[2 * run], latest[2 * run + 1]))
                        .toList());
    }

    private static Size size(float cpus, float memoryMb) {
        return new Size(Math.rint(1000.0 * cpus) / 1000, (int) memoryMb);
    }
}

package io.jenkins.plugins.fairlane.engine.history;

import io.jenkins.plugins.fairlane.engine.policy.Size;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A memory as plain values. The plugin stores it, so renaming a component, also of a record in it, takes an alias there.
 *
 * @param jobs least recently built first
 * @param nesting by job and block
 * @param sizes by job, least recently built first
 */
public record SavedMemory(
        List<Job> jobs,
        Mean meanOfAll,
        Map<String, Agent> agents,
        Map<String, String> rotation,
        long draws,
        Map<String, BackfillState> backfill,
        Map<String, String> overtakers,
        Map<String, Nomination> nominations,
        Map<String, Eviction> evictions,
        Map<String, Map<String, List<NestingHistory.Nest>>> nesting,
        Map<String, List<Sizes>> sizes) {
    public SavedMemory {
        // Earlier versions wrote neither.
        nesting = Objects.requireNonNullElse(nesting, Map.of());
        sizes = Objects.requireNonNullElse(sizes, Map.of());
    }

    /** The plain mean of the first values, after which older ones fade, and how many it rests on. */
    public record Mean(double value, int count) {
        static final Mean NONE = new Mean(0, 0);
        private static final int FULL_WEIGHT = 100;

        Mean plus(double sample) {
            int weight = Math.min(Math.max(0, count) + 1, FULL_WEIGHT);
            return new Mean(value + (sample - value) / weight, weight);
        }
    }

    /** A job's blocks, least recently built first. */
    public record Job(String name, @Nullable String lastAgent, List<Block> blocks) {}

    /** A block's latest durations, oldest first. */
    public record Block(String name, @Nullable String lastAgent, Mean mean, List<Float> latest) {}

    /** What a block's latest runs have used, oldest first. */
    public record Sizes(String block, SizeHistory.Source source, List<Size> latest) {}

    /** One successful task on an agent; its block is given by position among the blocks of all jobs. */
    public record Sample(int block, float seconds) {}

    /** What is known of one agent. */
    public record Agent(
            @Nullable Double presumedAverage,
            List<Sample> samples,
            double lastEnd,
            Map<String, Double> useByTeam,
            List<String> failedJobs,
            double lastTried) {}
}

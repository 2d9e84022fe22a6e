package io.jenkins.plugins.fairlane.engine.scenario;

import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.policy.BuildFacts;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A task, with the truths about it that the scheduler is never told.
 *
 * @param submit the earliest time at which it is submitted
 * @param parent the task that it is nested in
 * @param after the tasks that must end before it is submitted
 * @param delay how long after its parent's start and those ends it is submitted
 * @param outcome how it ends on a sound agent
 * @param tail how long it keeps its executor after its last nested task has ended
 * @param paused the part of its duration in which it only waits, as in {@code input}
 * @param used its mean CPUs and its peak memory, as far as those are known
 * @param recorded what really became of it, if it comes from a record
 */
public record ScenarioTask(
        String id,
        double duration,
        double submit,
        String job,
        String block,
        String build,
        String label,
        @Nullable String parent,
        List<String> after,
        double delay,
        Options options,
        BuildFacts facts,
        Outcome outcome,
        double tail,
        double paused,
        Size used,
        Queueing queueing,
        @Nullable Recorded recorded) {
    public ScenarioTask submittedAt(double time, List<String> following) {
        return copy(time, following, options);
    }

    /** False if it really ran on an agent of which nothing is known. It then counts only in what really happened. */
    public boolean isReplayed() {
        return recorded == null || recorded.agent() != null || recorded.start() == null;
    }

    /** Whether it comes from a record that lacks its wait. */
    public boolean hasUnknownWait() {
        return recorded != null && recorded.submit() == null;
    }

    public ScenarioTask asking(Options others) {
        return others == options ? this : copy(submit, after, others);
    }

    private ScenarioTask copy(double time, List<String> following, Options asked) {
        return new ScenarioTask(
                id, duration, time, job, block, build, label, parent, following, delay, asked, facts, outcome, tail,
                paused, used, queueing, recorded);
    }

    /**
     * What holds for its time in the queue under every scheduler.
     *
     * @param blocked how long it has waited already when it is submitted
     * @param cancelAfter how long after its submission it is cancelled, or aborted if it runs; infinity for never
     * @param limits what it asks of the other plugins' limits, beside their rules
     */
    public record Queueing(double blocked, double cancelAfter, Options limits) {
        public static final Queueing PLAIN = new Queueing(0, Double.POSITIVE_INFINITY, Options.NONE);
    }

    /**
     * @param agent null if it never started, or nothing is known of its agent
     * @param submit null if nobody knows how long it waited
     * @param start null if it left the queue at its end without having started
     * @param killed whether it was killed for memory, whatever its task's outcome says
     * @param buildAge for how long its build had gone on before this task's wait, with tasks from before the scenario
     * @param buildGoesOn whether its build has tasks after the scenario, so that it counts in a later period
     * @param buildUnfinished whether its build still runs, and so has no time to result
     */
    public record Recorded(
            @Nullable String agent,
            @Nullable Double submit,
            @Nullable Double start,
            double end,
            boolean killed,
            double buildAge,
            boolean buildGoesOn,
            boolean buildUnfinished) {}
}

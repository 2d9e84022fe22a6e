package io.jenkins.plugins.fairlane.engine.plan;

import java.util.List;

/**
 * What a pass decided. It is a proposal: nothing is remembered of it until the caller reports what happened.
 *
 * @param starts in the order they were decided
 * @param orders the tasks that are granted a slot of a cloud, in that order; they wait until their agents are there
 * @param waits every waiting task that is not among the starts
 * @param timedOut those of the waits that have lasted their maxWaitSeconds, whose tasks are to fail
 * @param nextPassAt the pass's own time if carrying it out may let more start, else periodEndsAt
 * @param periodEndsAt when the next waiting period runs out
 */
public record Plan(
        List<Start> starts,
        List<Start> orders,
        List<Preemption> preemptions,
        List<Wait> waits,
        List<Wait> timedOut,
        BackfillResult backfill,
        double nextPassAt,
        double periodEndsAt) {
    /** A plan of starts and orders alone, as a scheduler without reservations or preemption makes. */
    public static Plan of(List<Start> starts, List<Wait> waits) {
        return new Plan(
                starts.stream().filter(start -> !start.host().isCloud()).toList(),
                starts.stream().filter(start -> start.host().isCloud()).toList(),
                List.of(),
                waits,
                List.of(),
                BackfillResult.NONE,
                Double.POSITIVE_INFINITY,
                Double.POSITIVE_INFINITY);
    }

    public Plan withNextPassAt(double time) {
        return new Plan(starts, orders, preemptions, waits, timedOut, backfill, time, time);
    }

    public Plan withWaits(List<Wait> reworded) {
        return new Plan(starts, orders, preemptions, reworded, timedOut, backfill, nextPassAt, periodEndsAt);
    }
}

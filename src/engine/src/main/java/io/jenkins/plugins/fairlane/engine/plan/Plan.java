package io.jenkins.plugins.fairlane.engine.plan;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a pass decided. It is a proposal: nothing is remembered of it until the caller reports what happened.
 *
 * @param starts in the order they were decided
 * @param orders the tasks that are granted a slot of a cloud, in that order; they wait until their agents are there
 * @param withdrawn the ids of the takers that could not use the room freed for them, which must not let them jump the queue later
 * @param verdicts on every waiting task that is not among the starts
 * @param timedOut the tasks that have waited their maxWaitSeconds, and are to fail
 * @param nextPassAt the pass's own time if carrying it out may let more start, else periodEndsAt
 * @param periodEndsAt when the next waiting period runs out
 */
public record Plan(
        List<Start> starts,
        List<Start> orders,
        List<Preemption> preemptions,
        Set<String> withdrawn,
        List<Verdict> verdicts,
        List<Wait> timedOut,
        BackfillResult backfill,
        double nextPassAt,
        double periodEndsAt) {
    /** A plan of starts and orders alone, as a scheduler without reservations or preemption makes. */
    public static Plan of(List<Start> starts, List<Verdict> verdicts) {
        return new Plan(
                starts.stream().filter(start -> !start.host().isCloud()).toList(),
                starts.stream().filter(start -> start.host().isCloud()).toList(),
                List.of(),
                Set.of(),
                verdicts,
                List.of(),
                BackfillResult.NONE,
                Double.POSITIVE_INFINITY,
                Double.POSITIVE_INFINITY);
    }

    public Plan withVerdicts(List<Verdict> others) {
        return new Plan(starts, orders, preemptions, withdrawn, others, timedOut, backfill, nextPassAt, periodEndsAt);
    }

    public Plan withStarts(List<Start> onAgents, List<Start> inClouds) {
        return new Plan(
                onAgents, inClouds, preemptions, withdrawn, verdicts, timedOut, backfill, nextPassAt, periodEndsAt);
    }

    public Plan withWithdrawn(Set<String> takers) {
        return new Plan(starts, orders, preemptions, takers, verdicts, timedOut, backfill, nextPassAt, periodEndsAt);
    }

    public Plan withTimedOut(List<Wait> due) {
        return new Plan(starts, orders, preemptions, withdrawn, verdicts, due, backfill, nextPassAt, periodEndsAt);
    }

    public Plan withTimes(double nextPass, double periodEnds) {
        return new Plan(starts, orders, preemptions, withdrawn, verdicts, timedOut, backfill, nextPass, periodEnds);
    }

    /** How many tasks it leaves in the queue. */
    public int waiting() {
        return verdicts.stream().mapToInt(verdict -> verdict.tasks().size()).sum();
    }

    /** By task id, made anew for whoever asks. */
    public Map<String, Verdict> verdictsByTask() {
        Map<String, Verdict> byTask = new HashMap<>();
        verdicts.forEach(verdict -> verdict.tasks().forEach(task -> byTask.put(task.id(), verdict)));
        return byTask;
    }

    /** Each of those with its reason, made anew for whoever asks. */
    public List<Wait> waits() {
        return verdicts.stream()
                .flatMap(verdict -> verdict.tasks().stream().map(task -> new Wait(task, verdict.reason())))
                .toList();
    }
}

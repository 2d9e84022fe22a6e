package io.jenkins.plugins.fairlane.report.trial;

import io.jenkins.plugins.fairlane.engine.replay.Run;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/**
 * The farm over time, in equal steps from 0 to {@code until}.
 *
 * @param busy for each step, the mean share of the online executors that could take no work. An agent is as full as its executors or its load, whichever is fuller
 * @param waiting for each step, the most tasks that were in the queue at once
 */
public record Utilization(double until, List<Double> busy, List<Double> waiting) {
    public static final int STEPS = 240;

    static Utilization of(Schedule schedule, double until, double[] busy) {
        NavigableMap<Double, Integer> changes = new TreeMap<>(Map.of(until, 0));
        Map<String, Double> requeued = new HashMap<>();
        for (Run run : schedule.runs()) {
            double queued = Objects.requireNonNullElse(
                    requeued.remove(run.task().id()), run.task().submitted());
            if (queued < run.start()) {
                changes.merge(queued, 1, Integer::sum);
                changes.merge(run.start(), -1, Integer::sum);
            }
            if (run.outcome().runsAgain()) {
                requeued.put(run.task().id(), run.end());
            }
        }
        double[] most = new double[STEPS];
        int waiting = 0;
        double since = 0;
        for (Map.Entry<Double, Integer> change : changes.entrySet()) {
            for (int step = (int) since; step < Math.min(change.getKey() * STEPS / until, STEPS); step++) {
                most[step] = Math.max(most[step], waiting);
            }
            since = change.getKey() * STEPS / until;
            waiting += change.getValue();
        }
        return new Utilization(
                until,
                Arrays.stream(busy).boxed().toList(),
                Arrays.stream(most).boxed().toList());
    }
}

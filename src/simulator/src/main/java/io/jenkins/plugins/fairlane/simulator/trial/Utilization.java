package io.jenkins.plugins.fairlane.simulator.trial;

import io.jenkins.plugins.fairlane.engine.replay.Run;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The farm over time, in equal steps from 0 to {@code until}.
 *
 * @param busy for each step, the mean share of the capacity in use
 * @param waiting for each step, the mean number of tasks in the queue
 */
public record Utilization(double until, List<Double> busy, List<Double> waiting) {
    private static final int STEPS = 240;

    static Utilization of(Schedule schedule) {
        double until =
                Math.max(1, schedule.runs().stream().mapToDouble(Run::end).max().orElse(0));
        double capacity = Capacity.of(schedule);
        double[] busy = new double[STEPS];
        double[] waiting = new double[STEPS];
        Map<String, Double> requeued = new HashMap<>();
        double scale = STEPS / until;
        for (Run run : schedule.runs()) {
            double queued = Objects.requireNonNullElse(
                    requeued.remove(run.task().id()), run.task().submitted());
            spread(waiting, queued * scale, run.start() * scale, 1);
            spread(busy, run.start() * scale, run.end() * scale, Capacity.takenBy(run, schedule.fleet()) / capacity);
            if (run.outcome().runsAgain()) {
                requeued.put(run.task().id(), run.end());
            }
        }
        return new Utilization(
                until,
                Arrays.stream(busy).boxed().toList(),
                Arrays.stream(waiting).boxed().toList());
    }

    private static void spread(double[] steps, double from, double to, double amount) {
        for (int step = (int) from; step < Math.min(to, STEPS); step++) {
            steps[step] += amount * (Math.min(to, step + 1) - Math.max(from, step));
        }
    }
}

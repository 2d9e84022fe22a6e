package io.jenkins.plugins.fairlane.engine.status;

import io.jenkins.plugins.fairlane.engine.history.JobHistory;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.replay.TaskScript;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How long a forecast lets each task take, and for which of them that is a mere guess. */
final class Predictions {
    private static final double GUESS_IF_NOTHING_IS_KNOWN = 60;
    /** A task that has outlived its prediction is given this much more, as a part of its time so far. */
    private static final double OVERTIME = 0.1;
    /** Beyond this many times its cautious estimate, a task's history says nothing about it. */
    private static final double OUTLIER = 2;
    /** The coarsest step, as a part of the median duration. */
    private static final double COARSEST = 0.25;

    private final Snapshot snapshot;
    private final JobHistory history;
    private final Map<String, Double> secondsLeft = new HashMap<>();
    private final Set<String> guessed = new HashSet<>();

    Predictions(Snapshot snapshot, JobHistory history, Stalls stalls) {
        this.snapshot = snapshot;
        this.history = history;
        snapshot.waiting().forEach(task -> predict(task, 0, false));
        for (Running run : snapshot.running()) {
            predict(run.task(), Math.max(0, snapshot.now() - run.started()), stalls.isPaused(run.task()));
        }
    }

    /** Infinity if that would be a guess, or the time from which it runs is not known. */
    double end(Task task, @Nullable Double from) {
        return from == null || isGuessed(task) ? Double.POSITIVE_INFINITY : from + secondsLeft.get(task.id());
    }

    boolean isGuessed(Task task) {
        return guessed.contains(task.id());
    }

    /** @param passes how many the forecast can afford; if tasks outnumber them, ends are rounded to coincide */
    List<TaskScript> scripts(long passes) {
        double step = step(passes);
        List<TaskScript> scripts = new ArrayList<>(secondsLeft.size());
        snapshot.waiting().forEach(task -> scripts.add(script(task, 0, step)));
        snapshot.running().forEach(run -> scripts.add(script(run.task(), snapshot.now() - run.started(), step)));
        return scripts;
    }

    private void predict(Task task, double elapsed, boolean paused) {
        Double likely = history.prediction(task);
        Double cautious = history.estimate(task);
        if (likely != null && cautious != null && !paused && elapsed <= OUTLIER * cautious) {
            secondsLeft.put(task.id(), likely > elapsed ? likely - elapsed : OVERTIME * elapsed);
            return;
        }
        double typical = history.meanSeconds() > 0 ? history.meanSeconds() : GUESS_IF_NOTHING_IS_KNOWN;
        secondsLeft.put(task.id(), Math.max(typical, elapsed));
        guessed.add(task.id());
        if (task.parent() != null) {
            guessed.add(task.parent());
        }
    }

    /** In whole seconds, so that sums of steps are exact. */
    private double step(long passes) {
        if (secondsLeft.size() <= passes) {
            return 1;
        }
        double[] sorted = secondsLeft.values().stream()
                .mapToDouble(Double::doubleValue)
                .sorted()
                .toArray();
        double horizon =
                Arrays.stream(sorted).sum() / Math.max(1, snapshot.running().size());
        return Math.max(1, Math.ceil(Math.min(2 * horizon / passes, COARSEST * sorted[sorted.length / 2])));
    }

    private TaskScript script(Task task, double elapsed, double step) {
        double left = step * Math.max(1, Math.rint(secondsLeft.get(task.id()) / step));
        return new TaskScript(task, elapsed + left, Outcome.DONE, List.of(), 0, 0);
    }
}

package io.jenkins.plugins.fairlane.engine.status;

import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.history.Eviction;
import io.jenkins.plugins.fairlane.engine.history.JobHistory;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.pass.Pass;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.replay.Replay;
import io.jenkins.plugins.fairlane.engine.replay.ReplayInput;
import io.jenkins.plugins.fairlane.engine.replay.Run;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.engine.replay.TaskScript;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.engine.snapshot.Promotion;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.Timetable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Replays the present queue on predicted durations, as if nothing more were to arrive. */
public final class Forecast {
    /** How many tasks and agents all passes of one forecast may look at together. */
    public static final long WORK = 1_000_000;

    private static final String ANY_AGENT = "";

    private final Snapshot snapshot;
    private final Stalls stalls;
    private final Predictions predictions;
    private final List<ExpectedStart> queue = new ArrayList<>();
    private long workLeft;
    private boolean queueEmptied;

    /** @param memory a copy, since the replay changes it */
    public Forecast(Snapshot snapshot, Memory memory, Stalls stalls, long work) {
        this.snapshot = snapshot;
        this.stalls = stalls;
        this.predictions = new Predictions(snapshot, memory, stalls);
        this.workLeft = work;
        run(memory);
    }

    /**
     * Every waiting task, in the order in which they should start. Those that the replay does not reach follow by
     * priority and submission, and those that can never start come last.
     */
    public List<ExpectedStart> queue() {
        return Collections.unmodifiableList(queue);
    }

    /** When each build's running and waiting tasks should all have ended, by its id; infinity where that would be a guess. */
    public Map<String, Double> ends() {
        Map<String, Double> ends = new HashMap<>();
        snapshot.running()
                .forEach(run ->
                        ends.merge(run.task().build().id(), predictions.end(run.task(), snapshot.now()), Math::max));
        queue.forEach(one -> ends.merge(one.task().build().id(), predictions.end(one.task(), one.start()), Math::max));
        return Map.copyOf(ends);
    }

    private void run(Memory memory) {
        Map<String, Task> unplaced = new LinkedHashMap<>();
        snapshot.waiting().forEach(task -> unplaced.put(task.id(), task));
        Farm farm = new Farm(snapshot, memory);
        if (snapshot.phase() == Phase.NORMAL && !unplaced.isEmpty()) {
            ReplayInput input =
                    new ReplayInput(snapshot, memory, predictions.scripts(workLeft / cost(snapshot)), List.of());
            Schedule schedule = new Replay(input, this::plan).runWhile(ended -> workLeft > 0 && !queueEmptied);
            place(schedule.runs(), unplaced);
        }
        unplaced.values().stream()
                .map(task -> new ExpectedStart(task, null, whyUnplaced(task, farm)))
                .sorted(Comparator.comparing((ExpectedStart one) -> one.noEstimateReason() == NoEstimateReason.NEVER)
                        .thenComparing(one -> one.noEstimateReason() == NoEstimateReason.NO_AGENT)
                        .thenComparingInt(one -> farm.priorities().level(one.task()))
                        .thenComparingLong(one -> Promotion.orderOf(one.task(), false))
                        .thenComparingLong(one -> Promotion.orderOf(one.task(), true)))
                .forEachOrdered(queue::add);
    }

    private Plan plan(Snapshot moment, Memory memory) {
        workLeft -= cost(moment);
        Plan plan = Pass.plan(moment, memory);
        queueEmptied = plan.verdicts().stream()
                .allMatch(verdict -> verdict.tasks().stream().allMatch(this::neverStarts));
        return plan;
    }

    private static long cost(Snapshot moment) {
        return 1L
                + moment.waiting().size()
                + moment.running().size()
                + moment.fleet().hosts().size();
    }

    /** A start rests on a guess if the end that made room for it does, directly or through that run's own start. */
    private void place(List<Run> runs, Map<String, Task> unplaced) {
        TreeMap<Double, Map<String, Boolean>> guessedEnds = new TreeMap<>();
        for (Run run : runs) {
            Map.Entry<Double, Map<String, Boolean>> latest = guessedEnds.floorEntry(run.start());
            boolean guessedStart = latest != null
                    && run.start() > snapshot.now()
                    && !isEndOfHold(run.start())
                    && latest.getValue()
                            .getOrDefault(run.agent(), latest.getValue().get(ANY_AGENT));
            boolean guessedEnd = guessedStart
                    || run.outcome() == Outcome.FAILED
                    || run.outcome() == Outcome.DONE && predictions.isGuessed(run.task());
            Map<String, Boolean> byAgent = guessedEnds.computeIfAbsent(run.end(), end -> new HashMap<>());
            byAgent.merge(run.agent(), guessedEnd, Boolean::logicalOr);
            byAgent.merge(ANY_AGENT, guessedEnd, Boolean::logicalOr);
            Task task =
                    neverStarts(run.task()) ? null : unplaced.remove(run.task().id());
            if (task != null) {
                queue.add(
                        guessedStart || stalls.of(task) != null
                                ? new ExpectedStart(task, null, NoEstimateReason.UNKNOWN_DURATION)
                                : new ExpectedStart(task, run.start(), null));
            }
        }
    }

    /** What starts then has waited for that, and not for whichever task ended last. */
    private boolean isEndOfHold(double time) {
        Timetable timetable = snapshot.fleet().timetable();
        return timetable.holds().stream().anyMatch(hold -> timetable.timeOf(hold.until()) == time);
    }

    private NoEstimateReason whyUnplaced(Task task, Farm farm) {
        if (neverStarts(task)) {
            return NoEstimateReason.NEVER;
        }
        if (snapshot.phase() != Phase.NORMAL) {
            return NoEstimateReason.NOT_SCHEDULING;
        }
        if (farm.shape(task).agents().isEmpty()) {
            return NoEstimateReason.NO_AGENT;
        }
        if (workLeft <= 0) {
            return NoEstimateReason.TOO_FAR_BACK;
        }
        return Double.isFinite(task.timesOutAt()) ? NoEstimateReason.TIMES_OUT : NoEstimateReason.UNKNOWN_DURATION;
    }

    private boolean neverStarts(Task task) {
        Stall stall = stalls.of(task);
        return stall != null && stall.kind().certain();
    }

    /** How long a forecast lets each task take, and for which of them that is a mere guess. */
    private static final class Predictions {
        private static final double GUESS_IF_NOTHING_IS_KNOWN = 60;
        /** A task that has outlived its prediction is given this much more, as a part of its time so far. */
        private static final double OVERTIME = 0.1;
        /** Beyond this many times its cautious estimate, a task's history says nothing about it. */
        private static final double OUTLIER = 2;
        /** The coarsest step, as a part of the median duration. */
        private static final double COARSEST = 0.25;
        /** A preempted task is expected to leave at any moment, until it has taken this long. */
        private static final double CLEAN_UP_SECONDS = 60;

        private final Snapshot snapshot;
        private final JobHistory history;
        private final Map<String, Double> secondsLeft = new HashMap<>();
        private final Set<String> guessed = new HashSet<>();
        /** Preempted tasks, whose builds go on until they have run again. */
        private final Set<String> leaving = new HashSet<>();

        Predictions(Snapshot snapshot, Memory memory, Stalls stalls) {
            this.snapshot = snapshot;
            this.history = memory.jobs();
            snapshot.waiting().forEach(task -> predict(task, 0, false));
            for (Running run : snapshot.running()) {
                Task task = run.task();
                Eviction eviction = memory.evictionOf(task);
                if (eviction != null && snapshot.now() - eviction.made() < CLEAN_UP_SECONDS) {
                    secondsLeft.put(task.id(), 0.0);
                    leaving.add(task.id());
                } else {
                    predict(
                            task,
                            Math.max(0, snapshot.now() - run.started()),
                            eviction != null || stalls.isPaused(task));
                }
            }
        }

        /** Infinity if that would be a guess, or the time from which it runs is not known. */
        double end(Task task, @Nullable Double from) {
            return from == null || isGuessed(task) || leaving.contains(task.id())
                    ? Double.POSITIVE_INFINITY
                    : from + secondsLeft.get(task.id());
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
            return new TaskScript(task, elapsed + left);
        }
    }
}

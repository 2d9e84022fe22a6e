package io.jenkins.plugins.fairlane.engine.status;

import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.pass.Pass;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.replay.Replay;
import io.jenkins.plugins.fairlane.engine.replay.ReplayInput;
import io.jenkins.plugins.fairlane.engine.replay.Run;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.engine.snapshot.Promotion;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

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
        this.predictions = new Predictions(snapshot, memory.jobs(), stalls);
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
        return ends;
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
}

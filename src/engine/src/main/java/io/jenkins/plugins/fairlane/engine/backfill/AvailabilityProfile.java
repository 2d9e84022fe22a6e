package io.jenkins.plugins.fairlane.engine.backfill;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Fit;
import io.jenkins.plugins.fairlane.engine.farm.Occupant;
import io.jenkins.plugins.fairlane.engine.history.JobHistory;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** When tasks are expected to end, and so when each agent will have room. */
final class AvailabilityProfile {
    private final Farm farm;
    private final Map<String, Expected> latestByJob = new HashMap<>();
    private final Ending[][] endings;
    private final int[] asOfChanges;
    private @Nullable Task latestTask;
    private @Nullable Expected latest;

    AvailabilityProfile(Farm farm) {
        this.farm = farm;
        this.endings = new Ending[farm.size()][];
        this.asOfChanges = new int[endings.length];
    }

    /** How long a task should take. A long queue has few jobs, so each is looked up once in a pass. */
    Expected expected(Task task) {
        if (task != latestTask) {
            latestTask = task;
            latest = lookUp(task);
        }
        return latest;
    }

    private Expected lookUp(Task task) {
        Expected known = latestByJob.get(task.job());
        Double stated = task.spec().estimate();
        if (known == null || !known.block().equals(task.block()) || !Objects.equals(known.stated(), stated)) {
            JobHistory jobs = farm.memory().jobs();
            double prediction = Objects.requireNonNullElse(jobs.prediction(task), 0.0);
            known = new Expected(task.block(), stated, jobs.estimateOrEndless(task), prediction);
            latestByJob.put(task.job(), known);
        }
        return known;
    }

    /**
     * When the room, which is used up in finding out, first fits. A time in the past stands for now. It is not rounded
     * up to now, so that agents keep their order while time passes and a hold stays where it has drained.
     */
    double soonest(Fit room, AgentState agent) {
        return soonest(room, endings(agent));
    }

    /** The same, once an attempt on the agent has been made. */
    double soonestAfter(Fit room, Attempt attempt) {
        Occupant arrival = farm.arrival(attempt.task(), attempt.agent());
        attempt.victims().forEach(room::remove);
        room.add(arrival);
        Stream<Ending> staying = Arrays.stream(endings(attempt.agent()))
                .filter(ending -> !attempt.victims().contains(ending.occupant()));
        return soonest(
                room,
                Stream.concat(staying, Stream.of(ending(arrival)))
                        .sorted(Comparator.comparingDouble(Ending::time))
                        .toArray(Ending[]::new));
    }

    /** Soonest first. */
    Ending[] endings(AgentState agent) {
        int index = agent.host().index();
        if (endings[index] == null || asOfChanges[index] != agent.changes()) {
            Ending[] sorted = new Ending[agent.occupants().size()];
            Arrays.setAll(sorted, at -> ending(agent.occupants().get(at)));
            Arrays.sort(sorted, (one, other) -> Double.compare(one.time(), other.time()));
            endings[index] = sorted;
            asOfChanges[index] = agent.changes();
        }
        return endings[index];
    }

    private double soonest(Fit room, Ending[] leaving) {
        double time = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < leaving.length && !room.fits(); i++) {
            room.remove(leaving[i].occupant());
            time = leaving[i].time();
        }
        return time;
    }

    /** Without an estimate, or once it is outlived, a running task is expected to end now. */
    private Ending ending(Occupant occupant) {
        double end = occupant.run().started() + expected(occupant.task()).estimate();
        return new Ending(occupant, Double.isFinite(end) ? end : Double.NEGATIVE_INFINITY);
    }

    /** @param time negative infinity without an estimate */
    record Ending(Occupant occupant, double time) {}

    /**
     * @param estimate infinity if there is none
     * @param prediction 0 if there is none: a task of which nothing is known may try to overtake
     */
    record Expected(String block, @Nullable Double stated, double estimate, double prediction) {}
}

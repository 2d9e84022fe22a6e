package io.jenkins.plugins.fairlane.engine.backfill;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Fit;
import io.jenkins.plugins.fairlane.engine.farm.Occupant;
import io.jenkins.plugins.fairlane.engine.farm.Shape;
import io.jenkins.plugins.fairlane.engine.history.JobHistory;
import io.jenkins.plugins.fairlane.engine.snapshot.Work;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** When tasks are expected to end, and so when each agent will have room, and when resources will be free. */
final class AvailabilityProfile {
    private final Farm farm;

    private final Map<String, Expected> latestByJob = new HashMap<>();
    private final Ending[][] endings;
    private final int[] asOfChanges;
    private Ending[] holders = new Ending[0];
    private int holdersAsOfChanges = -1;

    AvailabilityProfile(Farm farm) {
        this.farm = farm;
        this.endings = new Ending[farm.size()][];
        this.asOfChanges = new int[endings.length];
    }

    /** How long a task should take. A long queue has few jobs, so each one's latest answer is kept. */
    Expected expected(Work task) {
        Expected known = latestByJob.get(task.job());
        if (known == null || !known.block().equals(task.block()) || !Objects.equals(known.stated(), task.estimate())) {
            JobHistory jobs = farm.memory().jobs();
            double prediction = Objects.requireNonNullElse(jobs.prediction(task), 0.0);
            known = new Expected(task.block(), task.estimate(), jobs.estimateOrEndless(task), prediction);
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

    /** The same for the farm's totals. */
    double soonestResources(Shape shape) {
        return shape.lacksResources() ? soonest(shape.fitOfTotals(), holders()) : Double.NEGATIVE_INFINITY;
    }

    /** The same for a room with these occupants, once an attempt has been made there. */
    double soonestAfter(Fit room, Ending[] occupants, Attempt attempt) {
        Occupant arrival = farm.arrival(attempt.task(), attempt.agent());
        List<Occupant> staying = new ArrayList<>();
        for (Ending ending : occupants) {
            if (attempt.victims().contains(ending.occupant())) {
                room.remove(ending.occupant());
            } else {
                staying.add(ending.occupant());
            }
        }
        room.add(arrival);
        staying.add(arrival);
        return soonest(room, sorted(staying));
    }

    /** The tasks that take named resources, soonest first. */
    Ending[] holders() {
        if (holdersAsOfChanges != farm.changes()) {
            holders = sorted(farm.quotas().holders());
            holdersAsOfChanges = farm.changes();
        }
        return holders;
    }

    /** Soonest first. */
    Ending[] endings(AgentState agent) {
        int index = agent.host().index();
        if (endings[index] == null || asOfChanges[index] != agent.changes()) {
            endings[index] = sorted(agent.occupants());
            asOfChanges[index] = agent.changes();
        }
        return endings[index];
    }

    private Ending[] sorted(List<Occupant> occupants) {
        Ending[] sorted = new Ending[occupants.size()];
        Arrays.setAll(sorted, at -> ending(occupants.get(at)));
        Arrays.sort(sorted, (one, other) -> Double.compare(one.time(), other.time()));
        return sorted;
    }

    /** Infinity on an agent that is kept idle until others have drained. */
    private double soonest(Fit room, Ending[] leaving) {
        if (!room.isLargeEnough()) {
            return Double.POSITIVE_INFINITY;
        }
        double time = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < leaving.length && !room.fits(); i++) {
            room.remove(leaving[i].occupant());
            time = leaving[i].time();
        }
        return time;
    }

    /** Without an estimate, or once it is outlived, a running task is expected to end now. */
    private Ending ending(Occupant occupant) {
        double end = occupant.run().started() + farm.memory().jobs().estimateOrEndless(occupant.task());
        return new Ending(occupant, Double.isFinite(end) ? end : Double.NEGATIVE_INFINITY);
    }

    /** @param time negative infinity without an estimate */
    record Ending(Occupant occupant, double time) {}

    /**
     * @param estimate infinity if there is none
     * @param prediction 0 if there is none: a task of which nothing is known may try to overtake
     */
    record Expected(String block, @Nullable Double stated, double estimate, double prediction) {
        boolean isAtLeast(Expected other) {
            return estimate >= other.estimate && prediction >= other.prediction;
        }
    }
}

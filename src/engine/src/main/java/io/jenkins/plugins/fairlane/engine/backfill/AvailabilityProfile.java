package io.jenkins.plugins.fairlane.engine.backfill;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Fit;
import io.jenkins.plugins.fairlane.engine.farm.Occupant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.Stream;

/** When each agent's occupants are expected to end, and so when it will have room. */
final class AvailabilityProfile {
    private final Farm farm;
    private final Estimates estimates;
    private final Ending[][] endings;
    private final int[] asOfChanges;

    AvailabilityProfile(Farm farm, Estimates estimates) {
        this.farm = farm;
        this.estimates = estimates;
        this.endings = new Ending[farm.agents().size()][];
        this.asOfChanges = new int[endings.length];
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
        double estimate = estimates.of(occupant.task()).estimate();
        boolean estimated = Double.isFinite(estimate);
        return new Ending(
                occupant, estimated ? occupant.run().started() + estimate : Double.NEGATIVE_INFINITY, estimated);
    }

    record Ending(Occupant occupant, double time, boolean estimated) {}
}

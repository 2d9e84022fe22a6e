package io.jenkins.plugins.fairlane.simulator.baseline;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Fit;
import io.jenkins.plugins.fairlane.engine.farm.Occupant;
import io.jenkins.plugins.fairlane.engine.farm.Shape;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.TaskGroup;
import io.jenkins.plugins.fairlane.report.trial.ArrivalOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * EASY backfill: arrival order, and the first blocked task of each label reserves the agent that will have room
 * soonest. Others may pass it there only if, by their estimates, they do not delay it.
 */
final class Easy extends BaselinePass {
    private final Set<String> labelsServed = new HashSet<>();
    private final Map<AgentState, Shadow> shadows = new HashMap<>();

    private Easy(Farm farm) {
        super(farm, false);
    }

    static Plan plan(Snapshot snapshot, Memory memory) {
        Easy pass = new Easy(new Farm(snapshot, memory));
        pass.through(ArrivalOrder.of(pass.farm.groups().stream().map(TaskGroup::tasks)));
        return pass.plan();
    }

    @Override
    boolean isOpen() {
        return true;
    }

    @Override
    boolean allows(Task task, AgentState agent) {
        Shadow shadow = shadows.get(agent);
        if (shadow == null) {
            return true;
        }
        Fit room = Fit.on(agent, shadow.task(), shadow.shape());
        Occupant arrival = farm.arrival(task, agent);
        if (end(arrival, Double.POSITIVE_INFINITY) <= shadow.time()) {
            return true;
        }
        shadow.leaving().forEach(room::remove);
        agent.occupants().stream()
                .skip(shadow.occupants())
                .filter(overtaker -> end(overtaker, Double.POSITIVE_INFINITY) <= shadow.time())
                .forEach(room::remove);
        room.add(arrival);
        return room.fits();
    }

    @Override
    void blocked(Task task, Shape shape) {
        if (!shape.agents().isEmpty() && labelsServed.add(task.label())) {
            shape.agents().stream()
                    .filter(agent -> !shadows.containsKey(agent))
                    .map(agent -> shadow(task, shape, agent))
                    .min(Comparator.comparingDouble(Shadow::time))
                    .ifPresent(shadow -> shadows.put(shadow.agent(), shadow));
        }
    }

    private Shadow shadow(Task task, Shape shape, AgentState agent) {
        List<Occupant> bySoonestEnd = new ArrayList<>(agent.occupants());
        bySoonestEnd.sort(Comparator.comparingDouble(occupant -> end(occupant, 0)));
        Fit room = Fit.on(agent, task, shape);
        double time = farm.now();
        int leaving = 0;
        for (Occupant occupant : bySoonestEnd) {
            if (room.fits() && end(occupant, 0) > time) {
                break;
            }
            room.remove(occupant);
            time = end(occupant, 0);
            leaving++;
        }
        return new Shadow(task, shape, agent, time, bySoonestEnd.subList(0, leaving), bySoonestEnd.size());
    }

    private double end(Occupant occupant, double secondsIfUnknown) {
        Double estimate = farm.memory().jobs().estimate(occupant.task());
        return Math.max(farm.now(), occupant.run().started() + (estimate == null ? secondsIfUnknown : estimate));
    }

    /**
     * A reservation.
     *
     * @param leaving the occupants that are expected to have left by its time
     * @param occupants how many the agent had when it was made; the later ones are overtakers
     */
    private record Shadow(
            Task task, Shape shape, AgentState agent, double time, List<Occupant> leaving, int occupants) {}
}

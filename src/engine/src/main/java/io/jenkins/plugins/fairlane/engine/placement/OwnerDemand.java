package io.jenkins.plugins.fairlane.engine.placement;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Shape;
import io.jenkins.plugins.fairlane.engine.policy.Team;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.TaskGroup;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An agent is not lent while a waiting task of its owner, of equal or better priority, fits it. */
final class OwnerDemand {
    private final Farm farm;
    private @Nullable Map<String, List<OwnersGroup>> waitingByOwner;
    private final Set<String> placed = new HashSet<>();
    /** Per agent, how many groups of its owner's tasks are known not to want it. Nothing fits again within a pass. */
    private final int[] ruledOut;

    private final int[] confirmedAsOfChanges;

    OwnerDemand(Farm farm) {
        this.farm = farm;
        this.ruledOut = new int[farm.size()];
        this.confirmedAsOfChanges = new int[ruledOut.length];
        Arrays.fill(confirmedAsOfChanges, -1);
    }

    /** By how many priorities the owner's best task that fits the agent is ahead; negative if there is none. */
    int lead(Task borrower, AgentState agent) {
        String owner = agent.host().pool().owner();
        if (owner == null || agent.host().ownedBy(borrower.team())) {
            return -1;
        }
        List<OwnersGroup> waiting = waitingOf(owner);
        int priority = farm.priorities().aged(borrower);
        int index = agent.host().index();
        for (; ruledOut[index] < waiting.size(); ruledOut[index]++) {
            OwnersGroup own = waiting.get(ruledOut[index]);
            if (own.priority() > priority) {
                break;
            }
            if (confirmedAsOfChanges[index] == farm.changes() || needs(own, agent)) {
                confirmedAsOfChanges[index] = farm.changes();
                return priority - own.priority();
            }
        }
        return -1;
    }

    void placed(Task task) {
        placed.add(task.id());
    }

    private boolean needs(OwnersGroup own, AgentState agent) {
        for (Task task : own.tasks()) {
            if (!placed.contains(task.id())) {
                boolean fits = own.shape().fits(task, agent);
                // Only exclusivity lets one of them in where another does not fit.
                if (fits ? farm.deadlocks().allows(task, agent) : !farm.fitsByBuild(task)) {
                    return fits && farm.capOn(task) == null;
                }
            }
        }
        return false;
    }

    /** Those whose label matches an agent of the owner, best priority first. */
    private List<OwnersGroup> waitingOf(String owner) {
        if (waitingByOwner == null) {
            waitingByOwner = new HashMap<>();
            for (TaskGroup group : farm.groups()) {
                Task task = group.oldest();
                for (Team team :
                        farm.agentsOf(task).hasOwner(task.team()) ? task.team().path() : List.<Team>of()) {
                    waitingByOwner
                            .computeIfAbsent(team.name(), absent -> new ArrayList<>())
                            .add(new OwnersGroup(
                                    group.tasks(),
                                    farm.shape(task),
                                    farm.priorities().aged(task)));
                }
            }
            waitingByOwner.values().forEach(waiting -> waiting.sort(Comparator.comparingInt(OwnersGroup::priority)));
        }
        return waitingByOwner.getOrDefault(owner, List.of());
    }

    private record OwnersGroup(List<Task> tasks, Shape shape, int priority) {}
}

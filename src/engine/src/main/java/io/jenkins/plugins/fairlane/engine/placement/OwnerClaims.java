package io.jenkins.plugins.fairlane.engine.placement;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** An agent is not lent while a waiting task of its owner, of equal or better priority, fits it. */
final class OwnerClaims {
    private final Farm farm;
    private final Map<String, List<Task>> waitingByOwner = new HashMap<>();
    private final Set<String> placed = new HashSet<>();
    /** Per agent, how many of its owner's tasks are known not to want it. Nothing fits again within a pass. */
    private final int[] ruledOut;

    OwnerClaims(Farm farm) {
        this.farm = farm;
        this.ruledOut = new int[farm.agents().size()];
    }

    boolean keepsFrom(Task borrower, AgentState agent) {
        String owner = agent.host().pool().owner();
        if (owner == null || agent.host().ownedBy(borrower.team())) {
            return false;
        }
        List<Task> tasks = waitingByOwner.computeIfAbsent(owner, this::bestFirst);
        int index = agent.host().index();
        while (ruledOut[index] < tasks.size() && !wants(tasks.get(ruledOut[index]), agent)) {
            ruledOut[index]++;
        }
        return ruledOut[index] < tasks.size() && priority(tasks.get(ruledOut[index])) <= priority(borrower);
    }

    void placed(Task task) {
        placed.add(task.id());
    }

    private boolean wants(Task task, AgentState agent) {
        return !placed.contains(task.id())
                && farm.capOn(task) == null
                && farm.shape(task).fits(task, agent);
    }

    private List<Task> bestFirst(String owner) {
        return farm.snapshot().waiting().stream()
                .filter(task -> task.team().name().equals(owner))
                .sorted(Comparator.comparingInt(this::priority))
                .toList();
    }

    private int priority(Task task) {
        return task.priorityAt(farm.now(), farm.policy());
    }
}

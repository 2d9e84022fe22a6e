package io.jenkins.plugins.fairlane.engine.pass;

import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Preemption;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Sees that nobody is stopped for a taker that the gatekeeper turns away once a rival has started. A task preempts only
 * while no rival is about to start, and its rivals then wait until it has started itself. This lasts for one pass.
 */
final class Rivalry {
    private final Snapshot snapshot;
    private final Gatekeeper gatekeeper;
    private final Set<String> nominated;
    private final Map<String, Task> held = new HashMap<>();

    Rivalry(Snapshot snapshot, Memory memory, Gatekeeper gatekeeper) {
        this.snapshot = snapshot;
        this.gatekeeper = gatekeeper;
        List<Task> takers =
                snapshot.waiting().among(memory.nominations().keySet()).toList();
        nominated = takers.stream().map(Task::id).collect(Collectors.toSet());
        takers.forEach(taker -> holdRivalsOf(taker, nominated));
    }

    /** The refusals, with every task that has to wait refused everywhere. */
    Map<String, Set<String>> addTo(Refusals refusals) {
        Map<String, Set<String>> all = refusals.copy();
        Map<String, Set<String>> agentsByLabel = new HashMap<>();
        held.forEach((id, task) -> all.put(id, agentsByLabel.computeIfAbsent(task.label(), this::agentsOf)));
        return all;
    }

    /** Whether none of the plan's takers has to wait for a rival. */
    boolean allows(Plan plan) {
        if (plan.preemptions().isEmpty()) {
            return true;
        }
        Set<String> ahead = new HashSet<>(nominated);
        plan.starts().forEach(start -> ahead.add(start.task().id()));
        plan.verdicts().stream()
                .filter(verdict -> verdict.obstacle().granted())
                .forEach(verdict -> verdict.tasks().forEach(task -> ahead.add(task.id())));
        boolean allowed = true;
        for (Preemption preemption : plan.preemptions()) {
            Task taker = preemption.taker().task();
            if (held.containsKey(taker.id()) || holdRivalsOf(taker, ahead)) {
                held.put(taker.id(), taker);
                allowed = false;
            } else {
                ahead.add(taker.id());
            }
        }
        return allowed;
    }

    /** Holds those that are not ahead of it, and returns whether any is. */
    private boolean holdRivalsOf(Task taker, Set<String> ahead) {
        boolean behind = false;
        for (Task rival : gatekeeper.rivalsOf(taker, snapshot.waiting())) {
            if (ahead.contains(rival.id())) {
                behind = true;
            } else {
                held.put(rival.id(), rival);
            }
        }
        return behind;
    }

    private Set<String> agentsOf(String label) {
        return snapshot.fleet().agentsOf(label).hostsAndClouds().stream()
                .map(Host::name)
                .collect(Collectors.toSet());
    }
}

package io.jenkins.plugins.fairlane.engine.demand;

import io.jenkins.plugins.fairlane.engine.plan.Obstacle;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Verdict;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** What a plan leaves waiting in Jenkins' sight, beside the executors that it leaves idle. */
public final class Backlog {
    private final Snapshot snapshot;
    private final Map<String, List<Verdict>> byLabel = new LinkedHashMap<>();
    private final Map<String, Integer> usedByAgent = new HashMap<>();

    /** @param parked the ids of the tasks that {@link Parking} hides */
    public Backlog(Snapshot snapshot, Plan plan, Set<String> parked) {
        this.snapshot = snapshot;
        if (!snapshot.policy().enforced() || snapshot.phase() == Phase.RESUMING) {
            return;
        }
        for (Verdict verdict : plan.verdicts()) {
            String label = verdict.example().label();
            if (verdict.obstacle() != Obstacle.PAUSED
                    && !verdict.obstacle().hasRoomComing()
                    && snapshot.fleet().agentsOf(label).provisionable()) {
                verdict.forEachTask()
                        .filter(one -> !parked.contains(one.example().id()))
                        .forEach(one -> byLabel.computeIfAbsent(label, absent -> new ArrayList<>())
                                .add(one));
            }
        }
        snapshot.running()
                .forEach(run -> usedByAgent.merge(run.agent(), run.task().executors(), Integer::sum));
        plan.starts()
                .forEach(start ->
                        usedByAgent.merge(start.host().name(), start.task().executors(), Integer::sum));
    }

    /** The labels for which tasks wait and agents could be woken. */
    public Set<String> labels() {
        return Collections.unmodifiableSet(byLabel.keySet());
    }

    Snapshot snapshot() {
        return snapshot;
    }

    private int idleExecutors(String label) {
        return snapshot.fleet().agentsOf(label).hosts().stream()
                .filter(host -> snapshot.isOnline(host.name()))
                .mapToInt(host -> Math.max(0, host.executors() - usedByAgent.getOrDefault(host.name(), 0)))
                .sum();
    }

    /**
     * The label's tasks that would start sooner if it had more agents.
     *
     * @param suitsNewAgent whether the agents that could be had would take a task
     */
    List<Task> wantingAgents(String label, Predicate<Task> suitsNewAgent) {
        List<Task> tasks = new ArrayList<>();
        int keptIdle = idleExecutors(label);
        for (Verdict one : byLabel.getOrDefault(label, List.of())) {
            Task blocked = one.reason().heldFor();
            // Once the blocked task has its new agent, those behind it get the executors that were kept for it.
            if (keptIdle > 0 && blocked != null && blocked.label().equals(label) && suitsNewAgent.test(blocked)) {
                keptIdle -= one.example().executors();
            } else if (suitsNewAgent.test(one.example())) {
                tasks.add(one.example());
            }
        }
        return tasks;
    }
}

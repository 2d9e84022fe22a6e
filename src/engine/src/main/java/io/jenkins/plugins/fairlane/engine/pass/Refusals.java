package io.jenkins.plugins.fairlane.engine.pass;

import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Where each waiting task is known to be refused. It lasts from pass to pass, but not through a restart. */
public final class Refusals {
    /** How often a refusal is checked again. On an agent with an idle executor that is done in every pass. */
    private static final double REMEMBERED_SECONDS = 30;
    /** Longer than the refusals last that are raised only while another build is starting. */
    private static final double FUTILE_AFTER_SECONDS = 10;

    private Map<String, Refusal> byTask = new HashMap<>();
    private Map<String, Miss> misses = Map.of();

    /**
     * Hears what became of a plan's starts. One that keeps being missed, although nobody objects when asked and nothing
     * else starts on its agent, counts as refused for a while, so that others get a turn there.
     */
    public void settle(Collection<Start> made, Collection<Start> missed, double now) {
        Set<String> used = made.stream().map(start -> start.host().name()).collect(Collectors.toSet());
        Map<String, Miss> current = new HashMap<>();
        for (Start start : missed) {
            String task = start.task().id();
            String agent = start.host().name();
            if (used.contains(agent)) {
                continue;
            }
            Miss earlier = misses.get(task);
            Miss miss = earlier != null && earlier.agent().equals(agent) ? earlier : new Miss(agent, now);
            if (now - miss.since() < FUTILE_AFTER_SECONDS) {
                current.put(task, miss);
            } else {
                byTask.put(task, new Refusal(add(start.task(), agent, now), now, true));
            }
        }
        misses = current;
    }

    /** Forgets the refusals that no longer hold, and those of tasks that have left. */
    void review(Snapshot snapshot, Predicate<String> hasIdleExecutor, Gatekeeper gatekeeper) {
        if (byTask.isEmpty()) {
            return;
        }
        Map<String, Refusal> kept = new HashMap<>();
        for (Task task : snapshot.waiting().among(byTask.keySet()).toList()) {
            Refusal refusal = byTask.get(task.id());
            boolean old = Math.abs(snapshot.now() - refusal.since()) >= REMEMBERED_SECONDS;
            Predicate<String> due = agent -> old || !refusal.unexplained() && hasIdleExecutor.test(agent);
            refusal.agents().removeIf(due.and(agent -> gatekeeper.accepts(task, agent)));
            kept.put(task.id(), old ? new Refusal(refusal.agents(), snapshot.now(), false) : refusal);
        }
        kept.values().removeIf(refusal -> refusal.agents().isEmpty());
        byTask = kept;
    }

    /** Returns all the agents that refuse the task. */
    Set<String> add(Task task, String agent, double now) {
        Set<String> agents = byTask.computeIfAbsent(task.id(), id -> new Refusal(new HashSet<>(), now, false))
                .agents();
        agents.add(agent);
        return agents;
    }

    /** By task id, the agents that refuse it. */
    Map<String, Set<String>> copy() {
        Map<String, Set<String>> copy = new HashMap<>();
        byTask.forEach((id, refusal) -> copy.put(id, Set.copyOf(refusal.agents())));
        return copy;
    }

    private record Refusal(Set<String> agents, double since, boolean unexplained) {}

    private record Miss(String agent, double since) {}
}

package io.jenkins.plugins.fairlane.queue;

import hudson.model.Node;
import hudson.model.Queue;
import hudson.model.queue.QueueTaskDispatcher;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Preemption;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.plan.Wait;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds out where Jenkins or another plugin refuses a task. Only the pairs that a plan relies on are asked about, and
 * more only once one of them has been refused.
 */
final class Vetoes {
    private static final int ROUNDS_BEFORE_ASKING_ABOUT_ALL = 3;
    /** How often a refusal is checked again. On an agent with an idle executor that is done in every pass. */
    private static final double REMEMBERED_SECONDS = 30;

    private final FleetReader fleet;
    private Map<String, Refusal> byTask = new HashMap<>();

    Vetoes(FleetReader fleet) {
        this.fleet = fleet;
    }

    /** By task id, the agents that refuse it. */
    Map<String, Set<String>> refusals() {
        return byTask.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, entry -> Set.copyOf(entry.getValue().agents())));
    }

    /** Forgets the refusals that no longer hold, and those of tasks that have left. */
    void review(Intake intake, Census.Count count, double now) {
        if (byTask.isEmpty()) {
            return;
        }
        Map<String, Refusal> kept = new HashMap<>();
        for (Intake.Entry entry : intake.waiting()) {
            Refusal refusal = byTask.get(entry.ticket().id());
            if (refusal != null) {
                boolean old = Math.abs(now - refusal.since()) >= REMEMBERED_SECONDS;
                refusal.agents()
                        .removeIf(agent -> (old
                                        || !refusal.unexplained()
                                                && count.withIdleExecutor().contains(agent))
                                && accepts(agent, entry));
                kept.put(entry.ticket().id(), old ? new Refusal(refusal.agents(), now, false) : refusal);
            }
        }
        kept.values().removeIf(refusal -> refusal.agents().isEmpty());
        byTask = kept;
    }

    /**
     * Whether the plan stands. If not, new refusals have been noted, and the caller plans again.
     *
     * @param round how many plans have failed in this pass
     */
    boolean confirm(Plan plan, Snapshot snapshot, Intake intake, Census.Count count, int round) {
        Set<Task> refused = Collections.newSetFromMap(new IdentityHashMap<>());
        Stream.concat(plan.starts().stream(), plan.preemptions().stream().map(Preemption::taker))
                .filter(start -> !accepts(start.host().name(), intake.entry(start.task())))
                .forEach(start -> refused.add(start.task()));
        Set<Task> holders = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Wait wait : plan.waits()) {
            if (wait.reason() instanceof Reason.HeldBack held && holders.add(held.blocked())) {
                // It keeps an executor idle, so it has to be welcome wherever there is one.
                if (ask(held.blocked(), snapshot, intake, count.withIdleExecutor()::contains)) {
                    refused.add(held.blocked());
                }
            }
        }
        refused.forEach(task -> ask(task, snapshot, intake, agent -> true));
        if (!refused.isEmpty() && round == ROUNDS_BEFORE_ASKING_ABOUT_ALL) {
            snapshot.waiting().forEach(task -> ask(task, snapshot, intake, count.withIdleExecutor()::contains));
        }
        return refused.isEmpty();
    }

    /** For a start that Jenkins keeps failing to make although nobody objects when asked: others get a turn there. */
    void giveUp(Start start, double now) {
        refuse(start.task(), start.host().name(), now);
        byTask.computeIfPresent(start.task().id(), (id, refusal) -> new Refusal(refusal.agents(), now, true));
    }

    private void refuse(Task task, String agent, double now) {
        byTask.computeIfAbsent(task.id(), id -> new Refusal(new HashSet<>(), now, false))
                .agents()
                .add(agent);
    }

    /** Asks some of a task's agents about it, and says whether any newly refuses. */
    private boolean ask(Task task, Snapshot snapshot, Intake intake, Predicate<String> which) {
        Intake.Entry entry = intake.entry(task);
        Set<String> known = snapshot.refusals().getOrDefault(task.id(), Set.of());
        boolean news = false;
        for (Host host : snapshot.fleet().reach(task.label()).hosts()) {
            String agent = host.name();
            if (which.test(agent)
                    && !snapshot.offline().contains(agent)
                    && !known.contains(agent)
                    && !accepts(agent, entry)) {
                refuse(task, agent, snapshot.now());
                news = true;
            }
        }
        return news;
    }

    /** The checks that core makes before it offers an executor, authorization among them; as there, a throw refuses. */
    private boolean accepts(String agent, Intake.Entry entry) {
        Node node = fleet.node(agent);
        Queue.BuildableItem item = asBuildable(entry.item());
        try {
            if (node == null || node.canTake(item) != null) {
                return false;
            }
            for (QueueTaskDispatcher dispatcher : QueueTaskDispatcher.all()) {
                if (!(dispatcher instanceof PlanDispatcher) && dispatcher.canTake(node, item) != null) {
                    return false;
                }
            }
            return true;
        } catch (RuntimeException | LinkageError failure) {
            return false;
        }
    }

    private static Queue.BuildableItem asBuildable(Queue.Item item) {
        if (item instanceof Queue.BuildableItem buildable) {
            return buildable;
        }
        return item instanceof Queue.WaitingItem waiting
                ? new Queue.BuildableItem(waiting)
                : new Queue.BuildableItem((Queue.NotWaitingItem) item);
    }

    private record Refusal(Set<String> agents, double since, boolean unexplained) {}
}

package io.jenkins.plugins.fairlane.engine.status;

import io.jenkins.plugins.fairlane.engine.farm.Diagnosis;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Occupant;
import io.jenkins.plugins.fairlane.engine.farm.Shape;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Provisioning;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.TaskQueue;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is left of a farm once every task that can end has ended, and every nested task that can start has run. */
final class DeadlockDetector {
    private final Snapshot snapshot;
    private final Set<String> paused;
    private final boolean impossibleTasksHold;
    private final Map<String, Running> running = new HashMap<>();
    private final Set<String> stuckNested = new HashSet<>();
    private Farm left;

    /**
     * @param paused the blocks that stay, besides those that wait for each other
     * @param impossibleTasksHold whether a block stays that waits for a task which no agent could take
     */
    DeadlockDetector(Snapshot snapshot, Set<String> paused, boolean impossibleTasksHold) {
        this.snapshot = snapshot;
        this.paused = paused;
        this.impossibleTasksHold = impossibleTasksHold;
        snapshot.running().forEach(run -> running.put(run.task().id(), run));
        List<Task> nested = snapshot.waiting().stream().filter(this::isNested).toList();
        int before;
        do {
            before = nested.size();
            left = heldFor(nested);
            nested = nested.stream().filter(this::holdsParent).toList();
        } while (nested.size() < before);
        nested.forEach(task -> stuckNested.add(task.id()));
    }

    boolean isNested(Task task) {
        return running.containsKey(task.parent());
    }

    /** What keeps a waiting task from starting even then; null if nothing that stays does. */
    @Nullable
    Reason obstacle(Task task) {
        boolean free = left.snapshot().running().isEmpty() || isNested(task) && !stuckNested.contains(task.id());
        return free ? null : obstacle(task, left);
    }

    /** The tasks that stay and make up that obstacle. */
    List<Task> holders(Task task, Reason obstacle) {
        Predicate<Running> inTheWay;
        if (obstacle.obstacle().capped()) {
            inTheWay = run -> obstacle.contenders(run.task()).equals(obstacle.contenders(task));
        } else {
            Set<Running> there = left.shape(task).agents().stream()
                    .flatMap(agent -> agent.occupants().stream())
                    .map(Occupant::run)
                    .collect(Collectors.toSet());
            inTheWay = there::contains;
        }
        return left.snapshot().running().stream()
                .filter(inTheWay)
                .map(Running::task)
                .sorted(Task.BY_SUBMISSION)
                .toList();
    }

    private boolean holdsParent(Task nested) {
        Shape shape = left.shape(nested);
        boolean impossible = shape.agents().isEmpty()
                && Diagnosis.whyNot(nested, left).obstacle().hopeless();
        return impossible ? impossibleTasksHold : obstacle(nested, left) != null;
    }

    private static @Nullable Reason obstacle(Task task, Farm farm) {
        Reason cap = farm.capOn(task);
        if (cap != null) {
            return cap;
        }
        Shape shape = farm.shape(task);
        boolean agentMayCome = shape.agents().isEmpty() || shape.labelAgents().provisionable();
        return agentMayCome || shape.fitsAnywhere(task) ? null : Diagnosis.whyNot(task, farm);
    }

    /** The farm with only the paused blocks, the parents of these tasks, and the blocks around them all. */
    private Farm heldFor(List<Task> nested) {
        Map<String, Running> held = new HashMap<>();
        Stream.concat(paused.stream(), nested.stream().map(Task::parent)).forEach(id -> {
            Running block = running.get(id);
            while (block != null && held.put(block.task().id(), block) == null) {
                block = running.get(block.task().parent());
            }
        });
        Set<String> freed = snapshot.fleet().hosts().stream()
                .filter(host -> host.cloud() != null)
                .map(Host::name)
                .collect(Collectors.toSet());
        held.values().forEach(run -> freed.remove(run.agent()));
        return Farm.lasting(new Snapshot(
                snapshot.now(),
                snapshot.phase(),
                snapshot.fleet(),
                snapshot.offline(),
                Map.of(),
                held.values(),
                TaskQueue.of(nested),
                Map.of(),
                Provisioning.NONE.withLeaving(freed)));
    }
}

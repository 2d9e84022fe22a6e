package io.jenkins.plugins.fairlane.engine.status;

import io.jenkins.plugins.fairlane.engine.farm.Diagnosis;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Occupant;
import io.jenkins.plugins.fairlane.engine.farm.Shape;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.plan.Verdict;
import io.jenkins.plugins.fairlane.engine.policy.Pool;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.LockableTotal;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.engine.snapshot.Provisioning;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.RunningTasks;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.TaskQueue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Everything that is stuck in one snapshot. */
public final class Stalls {
    private final Map<Cause, Stall> byCause = new LinkedHashMap<>();
    private final Map<String, Stall> byTask = new HashMap<>();
    private final Set<String> paused;

    /** @param paused the ids of the running tasks that do nothing but wait for a lock or an input */
    public Stalls(Snapshot snapshot, Plan plan, Set<String> paused) {
        this.paused = paused;
        if (plan.verdicts().isEmpty() || snapshot.phase() == Phase.RESUMING) {
            return;
        }
        DeadlockDetector cycles = new DeadlockDetector(snapshot, Set.of(), false);
        DeadlockDetector allWaiting = new DeadlockDetector(snapshot, paused, true);
        for (Verdict verdict : plan.verdicts()) {
            if (verdict.obstacle().hopeless() || verdict.reason().agentFails()) {
                Stall.Kind kind = verdict.obstacle().hopeless() ? Stall.Kind.IMPOSSIBLE : Stall.Kind.AGENT_FAILS;
                verdict.tasks().forEach(task -> add(task, kind, verdict.reason(), List::of));
            } else if (!verdict.obstacle().hasRoomComing()
                    && !verdict.obstacle().isHold()) {
                for (Task task : verdict.tasks()) {
                    if (!addIfStuck(task, cycles.isNested(task) ? Stall.Kind.CYCLE : Stall.Kind.BEHIND_CYCLE, cycles)) {
                        addIfStuck(task, Stall.Kind.HOLDERS_WAIT, allWaiting);
                    }
                }
            }
        }
    }

    /** The pools that no agent or cloud belongs to, not even an offline one. */
    public static List<Pool> emptyPools(Fleet fleet) {
        Set<String> peopled = new HashSet<>();
        fleet.hostsAndClouds().forEach(host -> host.pools().forEach(pool -> peopled.add(pool.name())));
        return fleet.policy().pools().stream()
                .filter(pool -> !peopled.contains(pool.name()))
                .toList();
    }

    public List<Stall> all() {
        return byCause.values().stream()
                .sorted(Comparator.comparing(Stall::kind))
                .toList();
    }

    public @Nullable Stall of(Task waiting) {
        return byTask.get(waiting.id());
    }

    public boolean isPaused(Task running) {
        return paused.contains(running.id());
    }

    private boolean addIfStuck(Task task, Stall.Kind kind, DeadlockDetector detector) {
        Reason obstacle = detector.obstacle(task);
        if (obstacle != null) {
            add(task, kind, obstacle, () -> detector.holders(task, obstacle));
        }
        return obstacle != null;
    }

    private void add(Task task, Stall.Kind kind, Reason obstacle, Supplier<List<Task>> holders) {
        Stall stall = byCause.computeIfAbsent(
                new Cause(kind, obstacle.wording(), obstacle.contenders(task)),
                cause -> new Stall(kind, obstacle, new ArrayList<>(), holders.get()));
        stall.waiting().add(task);
        byTask.put(task.id(), stall);
    }

    /** @param contenders since equal obstacles can have different holders */
    private record Cause(Stall.Kind kind, String obstacle, String contenders) {}

    /** What is left of a farm once every task that can end has ended, and every nested task that can start has run. */
    private static final class DeadlockDetector {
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
            List<Task> nested =
                    snapshot.waiting().stream().filter(this::isNested).toList();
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
            boolean agentMayCome =
                    shape.agents().isEmpty() || shape.labelAgents().provisionable();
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
                    new RunningTasks(held.values()),
                    TaskQueue.of(nested),
                    Map.of(),
                    Provisioning.NONE.withLeaving(freed),
                    LockableTotal.atBest(snapshot.lockableTotals())));
        }
    }
}

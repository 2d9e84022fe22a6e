package io.jenkins.plugins.fairlane.engine.status;

import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.plan.Verdict;
import io.jenkins.plugins.fairlane.engine.policy.Pool;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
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
            } else if (!verdict.obstacle().hasRoomComing()) {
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
}

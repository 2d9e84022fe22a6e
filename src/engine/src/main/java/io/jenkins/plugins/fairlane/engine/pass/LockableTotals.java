package io.jenkins.plugins.fairlane.engine.pass;

import io.jenkins.plugins.fairlane.engine.farm.Occupant;
import io.jenkins.plugins.fairlane.engine.farm.Quotas;
import io.jenkins.plugins.fairlane.engine.snapshot.LockableLabel;
import io.jenkins.plugins.fairlane.engine.snapshot.LockableTotal;
import io.jenkins.plugins.fairlane.engine.snapshot.LockableTotal.State;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Works out the totals of the resources that have a lockableLabel. */
public final class LockableTotals {
    private final Snapshot snapshot;
    private final Quotas quotas;
    private final Map<String, Task> running = new HashMap<>();

    /** By build. One that another's block waits for uses what that block holds, so the two count as one. */
    private final Map<String, String> outermost = new HashMap<>();

    private LockableTotals(Snapshot snapshot) {
        this.snapshot = snapshot;
        this.quotas = Quotas.ofHolders(snapshot);
        snapshot.running().forEach(run -> running.put(run.task().id(), run.task()));
        running.values().stream()
                .filter(task -> task.parent() != null)
                .forEach(task -> outermost.put(task.build().id(), outermostBuild(task)));
    }

    /** @param labels those that have been read; null if Lockable Resources is not installed */
    public static Snapshot addTo(Snapshot snapshot, @Nullable Map<String, LockableLabel> labels) {
        Map<String, LockableTotal> totals = new HashMap<>();
        LockableTotals holders = null;
        for (Map.Entry<String, String> lockable :
                snapshot.policy().resources().lockableLabels().entrySet()) {
            String resource = lockable.getKey();
            LockableLabel label = labels == null ? null : labels.get(lockable.getValue());
            if (label == null) {
                State state = labels == null ? State.NO_PLUGIN : State.NOT_READ_YET;
                totals.put(resource, new LockableTotal(state, 0, 0, Map.of()));
            } else if (label.locked().isEmpty()) {
                totals.put(resource, new LockableTotal(State.READ, label.all(), label.free(), Map.of()));
            } else {
                holders = holders == null ? new LockableTotals(snapshot) : holders;
                totals.put(resource, holders.totalOf(resource, label));
            }
        }
        return totals.isEmpty() ? snapshot : snapshot.withLockableTotals(Map.copyOf(totals));
    }

    /** What a holder has locked is counted as in use already. What a build locks beyond what it holds is not. */
    private LockableTotal totalOf(String resource, LockableLabel label) {
        Map<String, Long> spare = new HashMap<>();
        label.locked()
                .forEach((build, count) -> spare.merge(outermost.getOrDefault(build, build), (long) count, Long::sum));
        long usable = label.free();
        for (Occupant holder : quotas.holders()) {
            usable += take(spare, holder.task(), holder.takes().of(resource));
        }
        return new LockableTotal(State.READ, label.all(), (int) usable, lockedFor(resource, spare));
    }

    /** A build's spare locks go to its waiting tasks, as far as a written total has room. */
    private Map<String, Long> lockedFor(String resource, Map<String, Long> spare) {
        if (spare.isEmpty()) {
            return Map.of();
        }
        List<Task> waiting = snapshot.waiting().groups().stream()
                .filter(group -> group.key().resources().of(resource) > 0)
                .flatMap(group -> group.tasks().stream())
                .filter(task -> spare.containsKey(outermostBuild(task)))
                .sorted(Task.BY_SUBMISSION)
                .toList();
        Map<String, Long> byTask = new HashMap<>();
        long room = quotas.total(resource) - quotas.inUse(resource);
        for (Task task : waiting) {
            long wanted = quotas.takenBy(task).of(resource);
            long locked = wanted <= room ? take(spare, task, wanted) : 0;
            if (locked > 0) {
                byTask.put(task.id(), locked);
                room -= locked;
            }
        }
        return Map.copyOf(byTask);
    }

    /** Takes up to so many of the locks of the task's build, and returns how many. */
    private long take(Map<String, Long> spare, Task task, long wanted) {
        String build = outermostBuild(task);
        long taken = Math.min(wanted, spare.getOrDefault(build, 0L));
        spare.computeIfPresent(build, (same, left) -> left > taken ? left - taken : null);
        return taken;
    }

    private String outermostBuild(Task task) {
        Task outer = task;
        for (int depth = 0; depth < running.size() && running.containsKey(outer.parent()); depth++) {
            outer = running.get(outer.parent());
        }
        return outer.build().id();
    }
}

package io.jenkins.plugins.fairlane.scan;

import hudson.model.Queue;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The waiting items as the engine sees them, and the way back from each task to its item. */
@Restricted(NoExternalUse.class)
public final class WaitingTasks {
    private final Fleet fleet;
    private final List<Task> asScanned;
    private final List<Task> tasks;
    private final QueueScan scan;

    /** Made when it is first needed, which it is not while every executor is busy. */
    private volatile @Nullable Map<String, Integer> positions;

    private WaitingTasks(Fleet fleet, List<Task> asScanned, List<Task> tasks, QueueScan scan) {
        this.fleet = fleet;
        this.asScanned = asScanned;
        this.tasks = tasks;
        this.scan = scan;
    }

    /** @param earlier those of the scan before this one */
    public static WaitingTasks of(QueueScan scan, Fleet fleet, @Nullable WaitingTasks earlier) {
        if (earlier != null && earlier.fleet == fleet && scan.unchanged()) {
            WaitingTasks same = new WaitingTasks(fleet, earlier.asScanned, earlier.tasks, scan);
            same.positions = earlier.positions;
            return same;
        }
        List<Task> asScanned = new ArrayList<>(scan.waiting().size());
        for (QueueScan.Entry entry : scan.waiting()) {
            asScanned.add(entry.task(fleet));
        }
        List<Task> tasks = new ArrayList<>(asScanned);
        tasks.sort(Task.BY_SUBMISSION);
        return new WaitingTasks(fleet, asScanned, tasks, scan);
    }

    /** In the order of submission. */
    public List<Task> tasks() {
        return tasks;
    }

    public QueueScan scan() {
        return scan;
    }

    public boolean isBlockedByShutdown(Task task) {
        return Queue.isBlockedByShutdown(entry(task).item().task);
    }

    /** @param task has the id of one of {@link #tasks}, but may come from an earlier pass, as a plan that is used again does */
    public QueueScan.Entry entry(Task task) {
        Map<String, Integer> index = positions;
        if (index == null) {
            index = new HashMap<>(2 * asScanned.size());
            for (int at = 0; at < asScanned.size(); at++) {
                index.put(asScanned.get(at).id(), at);
            }
            positions = index;
        }
        return scan.waiting().get(Objects.requireNonNull(index.get(task.id()), task::id));
    }
}

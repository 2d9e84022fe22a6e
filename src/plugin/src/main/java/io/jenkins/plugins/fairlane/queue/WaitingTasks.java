package io.jenkins.plugins.fairlane.queue;

import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The waiting items as the engine sees them, and the way back from each task to its item. */
final class WaitingTasks {
    private final Fleet fleet;
    private final List<Task> asScanned;
    private final List<Task> tasks;
    private final QueueScan scan;

    /** Made when it is first needed, which it is not while every executor is busy. */
    private volatile @Nullable Map<Task, Integer> positions;

    private WaitingTasks(Fleet fleet, List<Task> asScanned, List<Task> tasks, QueueScan scan) {
        this.fleet = fleet;
        this.asScanned = asScanned;
        this.tasks = tasks;
        this.scan = scan;
    }

    /** @param earlier those of the scan before this one */
    static WaitingTasks of(QueueScan scan, Fleet fleet, @Nullable WaitingTasks earlier) {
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
    List<Task> tasks() {
        return tasks;
    }

    QueueScan scan() {
        return scan;
    }

    /** @param task one of {@link #tasks} */
    QueueScan.Entry entry(Task task) {
        Map<Task, Integer> index = positions;
        if (index == null) {
            index = new IdentityHashMap<>(asScanned.size());
            for (Task scanned : asScanned) {
                index.put(scanned, index.size());
            }
            positions = index;
        }
        return scan.waiting().get(Objects.requireNonNull(index.get(task), task::id));
    }
}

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
    private final List<Task> tasks;
    private final Map<Task, Integer> positions;
    private final QueueScan scan;

    private WaitingTasks(Fleet fleet, List<Task> tasks, Map<Task, Integer> positions, QueueScan scan) {
        this.fleet = fleet;
        this.tasks = tasks;
        this.positions = positions;
        this.scan = scan;
    }

    /** @param earlier those of the scan before this one */
    static WaitingTasks of(QueueScan scan, Fleet fleet, @Nullable WaitingTasks earlier) {
        if (earlier != null && earlier.fleet == fleet && scan.unchanged()) {
            return new WaitingTasks(fleet, earlier.tasks, earlier.positions, scan);
        }
        List<Task> tasks = new ArrayList<>(scan.waiting().size());
        Map<Task, Integer> positions = new IdentityHashMap<>(scan.waiting().size());
        for (QueueScan.Entry entry : scan.waiting()) {
            Task task = entry.ticket().task(fleet);
            positions.put(task, tasks.size());
            tasks.add(task);
        }
        tasks.sort(Task.BY_SUBMISSION);
        return new WaitingTasks(fleet, tasks, positions, scan);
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
        return scan.waiting().get(Objects.requireNonNull(positions.get(task), task::id));
    }
}

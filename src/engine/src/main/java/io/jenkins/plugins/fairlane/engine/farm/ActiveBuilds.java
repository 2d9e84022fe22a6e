package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.TaskGroup;
import io.jenkins.plugins.fairlane.engine.snapshot.TaskQueue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Which groups have a task whose build runs or has reserved something. Exclusivity and preemption treat such a task apart. */
public final class ActiveBuilds {
    private final TaskQueue waiting;
    private final List<Task> unread;
    private final Set<String> builds = new HashSet<>();
    private final Set<TaskGroup.Key> groups = Collections.newSetFromMap(new IdentityHashMap<>());

    ActiveBuilds(Snapshot snapshot) {
        this.waiting = snapshot.waiting();
        this.unread = new ArrayList<>(snapshot.running().tasks());
    }

    /** The task runs, or has had its turn and started or reserved. */
    public void add(Task task) {
        unread.add(task);
    }

    public boolean areInGroupOf(Task waitingTask) {
        for (Task active : unread) {
            for (Task other : builds.add(active.build().id()) ? waiting.ofBuild(active) : List.<Task>of()) {
                if (!other.id().equals(active.id())) {
                    groups.add(waiting.keyOf(other));
                }
            }
        }
        unread.clear();
        return groups.contains(waiting.keyOf(waitingTask));
    }
}

package io.jenkins.plugins.fairlane.engine.replay;

import io.jenkins.plugins.fairlane.engine.history.Pushes;
import io.jenkins.plugins.fairlane.engine.snapshot.Build;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A replay's builds, of which a pull request's are superseded as far as their revisions are known. */
final class ReplayedPushes {
    private final ReplayedQueue queue;
    private final Map<String, Build> builds = new HashMap<>();
    private final Map<String, TaskScript> unsubmitted = new HashMap<>();
    private final Map<String, List<TaskProgress>> tasksByBuild = new HashMap<>();
    private final Map<String, Pushes> byJob = new HashMap<>();

    /** A build has the revision of the first of its tasks that names one. */
    ReplayedPushes(Collection<TaskProgress> tasks, ReplayedQueue queue) {
        this.queue = queue;
        for (TaskProgress progress : tasks) {
            if (progress.script.revision() != null) {
                unsubmitted.putIfAbsent(progress.task.build().id(), progress.script);
            }
        }
        for (TaskProgress progress : tasks) {
            if (unsubmitted.containsKey(progress.task.build().id())) {
                tasksByBuild
                        .computeIfAbsent(progress.task.build().id(), absent -> new ArrayList<>())
                        .add(progress);
            }
        }
    }

    /** The build of a task that arrives at that time. */
    Build buildOf(Task task, double time) {
        return builds.computeIfAbsent(task.build().id(), id -> new Build(id, time, task.sequence()));
    }

    /** A task of this build has arrived. Marks the builds that are superseded by that, and returns their tasks. */
    List<List<TaskProgress>> supersedeBy(String build) {
        List<List<TaskProgress>> superseded = submitted(build);
        for (List<TaskProgress> tasks : superseded) {
            Build marked = builds.compute(tasks.get(0).task.build().id(), (id, before) -> before.asSuperseded(false));
            for (TaskProgress progress : tasks) {
                progress.task = progress.task.submittedAt(progress.task.submitted(), marked);
                queue.update(progress.task);
            }
        }
        return superseded;
    }

    private List<List<TaskProgress>> submitted(String build) {
        TaskScript first = unsubmitted.remove(build);
        return first == null
                ? List.of()
                : byJob
                        .computeIfAbsent(first.task().job(), absent -> new Pushes())
                        .submitted(build, Objects.requireNonNull(first.revision()))
                        .stream()
                        .map(tasksByBuild::remove)
                        .toList();
    }
}

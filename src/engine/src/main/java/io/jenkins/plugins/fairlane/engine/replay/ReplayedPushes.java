package io.jenkins.plugins.fairlane.engine.replay;

import io.jenkins.plugins.fairlane.engine.history.Pushes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The builds of a replay's pull requests, as far as their revisions are known. */
final class ReplayedPushes {
    private final Map<String, TaskScript> unsubmitted = new HashMap<>();
    private final Map<String, List<TaskProgress>> tasksByBuild = new HashMap<>();
    private final Map<String, Pushes> byJob = new HashMap<>();

    /** A build has the revision of the first of its tasks that names one. */
    ReplayedPushes(Collection<TaskProgress> tasks) {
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

    /** A task of this build has arrived. Returns the tasks of each build that is superseded by that. */
    List<List<TaskProgress>> submitted(String build) {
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

package io.jenkins.plugins.fairlane.engine.demand;

import io.jenkins.plugins.fairlane.engine.farm.Resources;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.HashMap;
import java.util.Map;

/** An agent that is not there yet, and the waiting tasks that it would take. */
final class FutureAgent {
    private final Host host;
    private final Resources used = new Resources();
    private final Map<String, Integer> tasksByBuild = new HashMap<>();

    FutureAgent(Host host) {
        this.host = host;
    }

    Host host() {
        return host;
    }

    int usedExecutors() {
        return (int) used.executors();
    }

    boolean fits(Task task) {
        int ofOwnBuild = tasksByBuild.getOrDefault(task.build().id(), 0);
        return used.shortageFor(task, host.limits(), ofOwnBuild) == Resources.Shortage.NONE;
    }

    void add(Task task) {
        used.count(task, 1);
        tasksByBuild.merge(task.build().id(), 1, Integer::sum);
    }
}

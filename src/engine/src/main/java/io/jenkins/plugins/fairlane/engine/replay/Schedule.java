package io.jenkins.plugins.fairlane.engine.replay;

import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;

/**
 * What a replay came to.
 *
 * @param runs in the order they were started
 */
public record Schedule(Fleet fleet, List<Run> runs, List<Unstarted> unstarted) {
    /**
     * A task that never ran to its end.
     *
     * @param submitted whether it got as far as the queue
     */
    public record Unstarted(Task task, boolean submitted, String reason) {}
}

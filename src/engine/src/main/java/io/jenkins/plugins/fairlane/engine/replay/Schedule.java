package io.jenkins.plugins.fairlane.engine.replay;

import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;

/**
 * What a replay came to.
 *
 * @param runs in the order they were started
 * @param firstSubmission when the first task was submitted
 */
public record Schedule(Fleet fleet, List<Run> runs, List<Unstarted> unstarted, double firstSubmission) {
    /** A task that never ran to its end. */
    public record Unstarted(Task task, String reason) {}
}

package io.jenkins.plugins.fairlane.engine.pass;

import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;

/** Everything outside Fairlane that has a say in a start. Asking is costly. */
@FunctionalInterface
public interface Gatekeeper {
    boolean accepts(Task task, String agent);

    /** The other waiting tasks whose start could make it refuse this one, as two that share a limit can. */
    default List<Task> rivalsOf(Task task, List<Task> waiting) {
        return List.of();
    }
}

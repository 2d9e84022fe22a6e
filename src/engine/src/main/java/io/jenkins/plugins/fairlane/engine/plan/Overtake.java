package io.jenkins.plugins.fairlane.engine.plan;

import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The blocked tasks that a start passes.
 *
 * @param counted whether it counts against their upper bound
 * @param promisedTime the time promised to the blocked task afterwards, if it has a promise
 */
public record Overtake(
        List<Task> passed, boolean counted, @Nullable Double promisedTime) {
    public static final Overtake NONE = new Overtake(List.of(), false, null);
}

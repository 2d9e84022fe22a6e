package io.jenkins.plugins.fairlane.engine.plan;

import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The blocked tasks that a start passes.
 *
 * @param counted whether it counts against their upper bound
 * @param reservedTime the time reserved for the blocked task afterwards, if it has a reservation
 */
public record Overtake(
        List<Task> passed, boolean counted, @Nullable Double reservedTime) {
    public static final Overtake NONE = new Overtake(List.of(), false, null);
}

package io.jenkins.plugins.fairlane.engine.plan;

import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import org.jspecify.annotations.Nullable;

/**
 * A start passes a blocked task.
 *
 * @param counted whether it counts against that task's upper bound
 * @param reservation that task's, as it is afterwards
 */
public record Overtake(
        Task passed, boolean counted, @Nullable Reservation reservation) {}

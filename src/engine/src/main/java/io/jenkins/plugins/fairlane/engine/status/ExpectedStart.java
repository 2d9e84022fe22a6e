package io.jenkins.plugins.fairlane.engine.status;

import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import org.jspecify.annotations.Nullable;

/** When a waiting task should start, or else why that cannot be said. Exactly one of the two is given. */
public record ExpectedStart(
        Task task, @Nullable Double start, @Nullable NoEstimateReason noEstimateReason) {}

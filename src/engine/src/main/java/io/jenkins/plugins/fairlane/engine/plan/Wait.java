package io.jenkins.plugins.fairlane.engine.plan;

import io.jenkins.plugins.fairlane.engine.snapshot.Task;

/** A task that stays in the queue, and why. */
public record Wait(Task task, Reason reason) {}

package io.jenkins.plugins.fairlane.engine.plan;

import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;

/**
 * When a blocked task should be able to start.
 *
 * @param agents the reserved agent, then those that the hold has widened to
 */
public record Reservation(Task task, List<String> agents, double time) {}

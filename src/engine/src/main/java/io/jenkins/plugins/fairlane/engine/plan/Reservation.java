package io.jenkins.plugins.fairlane.engine.plan;

import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;

/**
 * When a blocked task should be able to start.
 *
 * @param agents the reserved agent, then those that the hold has widened to; none while it waits only for resources
 * @param resources what is reserved of the farm's totals
 */
public record Reservation(Task task, List<String> agents, Amounts resources, double time) {}

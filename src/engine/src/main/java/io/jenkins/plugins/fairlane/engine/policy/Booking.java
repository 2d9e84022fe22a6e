package io.jenkins.plugins.fairlane.engine.policy;

import java.util.Set;

/**
 * Hours in which some agents take no task, such as for maintenance.
 *
 * @param labels the agents' labels or names, or their pools' names
 */
public record Booking(Set<String> labels, Hours hours) {}

package io.jenkins.plugins.fairlane.engine.snapshot;

import io.jenkins.plugins.fairlane.engine.policy.Size;

/**
 * What an agent has found out about where it runs.
 *
 * @param id equal for agents that share their cores and memory
 */
public record Machine(String id, Size size) {}

package io.jenkins.plugins.fairlane.engine.snapshot;

import java.util.Collection;

/**
 * What a label expression stands for.
 *
 * @param agents the names of the agents that match, offline ones too
 * @param provisionable whether a cloud or an on-demand agent could serve it
 */
public record LabelMatch(Collection<String> agents, boolean provisionable) {}

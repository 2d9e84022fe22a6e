package io.jenkins.plugins.fairlane.engine.snapshot;

import java.util.Collection;
import java.util.Set;

/**
 * What a label expression stands for.
 *
 * @param agents the names of the agents that match, offline ones too
 * @param inCloud whether a cloud could bring an agent for it
 * @param asleep those of its agents that are offline until there is work for them
 */
public record LabelMatch(Collection<String> agents, boolean inCloud, Set<String> asleep) {
    public LabelMatch(Collection<String> agents, boolean inCloud) {
        this(agents, inCloud, Set.of());
    }
}

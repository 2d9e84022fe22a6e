package io.jenkins.plugins.fairlane.engine.snapshot;

import java.util.Collection;
import java.util.List;
import java.util.Set;

/**
 * What a label expression stands for.
 *
 * @param agents the names of the agents that match, offline ones too
 * @param inCloud whether a cloud could bring an agent for it, or the clouds have yet to be asked
 * @param clouds the names of those that could
 * @param asleep those of its agents that are offline until there is work for them
 */
public record LabelMatch(Collection<String> agents, boolean inCloud, List<String> clouds, Set<String> asleep) {
    public LabelMatch(Collection<String> agents, List<String> clouds) {
        this(agents, !clouds.isEmpty(), clouds, Set.of());
    }
}

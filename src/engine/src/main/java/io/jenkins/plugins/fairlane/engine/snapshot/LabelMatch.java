package io.jenkins.plugins.fairlane.engine.snapshot;

import io.jenkins.plugins.fairlane.engine.policy.Size;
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
 * @param requests those of a pod that its clouds would bring
 */
public record LabelMatch(
        Collection<String> agents, boolean inCloud, List<String> clouds, Set<String> asleep, Size requests) {
    public LabelMatch(Collection<String> agents, boolean inCloud, List<String> clouds, Set<String> asleep) {
        this(agents, inCloud, clouds, asleep, Size.NONE);
    }

    public LabelMatch(Collection<String> agents, List<String> clouds) {
        this(agents, !clouds.isEmpty(), clouds, Set.of());
    }

    LabelMatch withAgents(Collection<String> others) {
        return new LabelMatch(others, inCloud, clouds, asleep, requests);
    }
}

package io.jenkins.plugins.fairlane.engine.snapshot;

import io.jenkins.plugins.fairlane.engine.policy.Size;
import java.util.Map;

/**
 * What was measured on an agent at some time.
 *
 * @param idleCpus NaN if it is not known
 * @param availableMemoryMb of its machine; negative if it is not known
 * @param tasks by id: the CPUs that each has used since the sample before, and the memory that it holds
 */
public record AgentSample(double taken, double idleCpus, int availableMemoryMb, Map<String, Size> tasks) {
    public static final AgentSample NONE = ofIdleCpus(0, Double.NaN);

    public static AgentSample ofIdleCpus(double taken, double idleCpus) {
        return new AgentSample(taken, idleCpus, -1, Map.of());
    }
}

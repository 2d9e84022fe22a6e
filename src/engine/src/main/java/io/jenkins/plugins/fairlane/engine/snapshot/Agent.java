package io.jenkins.plugins.fairlane.engine.snapshot;

import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A machine, as Jenkins or a scenario describes it.
 *
 * @param labels its labels, its own name among them
 * @param maxLoad its own limit, which wins over its pool's, as its resources do
 * @param oneShot whether it is destroyed after one task, so that it is not worth reserving, freeing or remembering
 * @param cloud the name of the cloud that brought it
 * @param size as far as it states one, which wins over its pool's and its machine's
 * @param machine null unless it has been measured
 */
public record Agent(
        String name,
        Set<String> labels,
        int executors,
        @Nullable Integer maxLoad,
        Amounts resources,
        boolean oneShot,
        @Nullable String cloud,
        Size size,
        @Nullable Machine machine) {

    public Agent(
            String name,
            Set<String> labels,
            int executors,
            @Nullable Integer maxLoad,
            Amounts resources,
            boolean oneShot,
            @Nullable String cloud) {
        this(name, labels, executors, maxLoad, resources, oneShot, cloud, Size.NONE, null);
    }

    public Agent(String name, Set<String> labels, int executors, @Nullable Integer maxLoad, boolean oneShot) {
        this(name, labels, executors, maxLoad, Amounts.NONE, oneShot, null);
    }

    /** Its labels, and the names of its pools, which work as labels too. */
    public Set<String> labelsUnder(Policy policy) {
        Set<String> all = new HashSet<>(labels);
        policy.poolsOf(labels, null).forEach(pool -> all.add(pool.name()));
        return all;
    }

    /** Another agent like this one. */
    public Agent copy(String otherName, Set<String> otherLabels, int otherExecutors) {
        return new Agent(otherName, otherLabels, otherExecutors, maxLoad, resources, oneShot, cloud, size, machine);
    }

    public Agent sized(Size stated, @Nullable Machine measured) {
        return new Agent(name, labels, executors, maxLoad, resources, oneShot, cloud, stated, measured);
    }
}

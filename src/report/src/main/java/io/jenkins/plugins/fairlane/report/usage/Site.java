package io.jenkins.plugins.fairlane.report.usage;

import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.Pool;
import io.jenkins.plugins.fairlane.engine.snapshot.Agent;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * As much of an agent as a pool can ask about, so that a later policy finds its pool and price. The plugin stores it
 * under these names.
 *
 * @param name null for an agent that comes and goes, or where names have been left out
 * @param labels without its name
 * @param cloud the one that brought it
 * @param executors those that share one price: all of a cloud's agent, and else one
 */
public record Site(
        @Nullable String name,
        List<String> labels,
        @Nullable String cloud,
        int executors) {
    public Site {
        labels = List.copyOf(labels);
        executors = Math.max(1, executors);
    }

    /** Of an agent for one task it keeps only the labels that pools name, since clouds make up others for each build. */
    public static Site of(Agent agent, Policy policy) {
        boolean rented = agent.cloud() != null;
        List<String> labels = agent.labels().stream()
                .filter(label -> !label.equals(agent.name()) && (!agent.oneShot() || isNamed(label, policy)))
                .sorted()
                .toList();
        return new Site(
                rented || agent.oneShot() ? null : agent.name(), labels, agent.cloud(), rented ? agent.executors() : 1);
    }

    public static Site ofCloud(String cloud) {
        return new Site(null, List.of(), cloud, 1);
    }

    /** The first that it belongs to, from which it takes its settings. */
    Optional<Pool> poolUnder(Policy policy) {
        Set<String> all = new HashSet<>(labels);
        Optional.ofNullable(name).ifPresent(all::add);
        return policy.poolsOf(all, cloud).stream().findFirst();
    }

    /** Not a number if the pool has no price. */
    double priceOfExecutorHour(Pool pool) {
        return pool.priceOfAgentHour(executors, cloud != null).orElse(Double.NaN) / executors;
    }

    /** With fewer labels and perhaps no name, but in the same pools of that policy. */
    Site keeping(Predicate<String> label, Policy policy) {
        return new Site(
                name != null && isNamed(name, policy) ? name : null,
                labels.stream().filter(label.or(own -> isNamed(own, policy))).toList(),
                cloud,
                executors);
    }

    private static boolean isNamed(String label, Policy policy) {
        return policy.pools().stream().anyMatch(pool -> pool.labels().contains(label));
    }
}

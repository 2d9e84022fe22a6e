package io.jenkins.plugins.fairlane.report.trial;

import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioAgent;
import io.jenkins.plugins.fairlane.engine.snapshot.Agent;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * What one farm costs more than another, by the pools' pricePerHour. A permanent agent costs for all the hours that it
 * exists, and a cloud's agent while it runs.
 *
 * @param policies the first that has a price for an agent gives it, in every row alike
 * @param until the end of the period, which begins at 0
 */
record Prices(List<Policy> policies, double until) {
    private static final double LEAST_HOURS = 1e-6;

    /**
     * Not a number if anything that differs has no price.
     *
     * @param hoursBefore of each cloud's agents, by its name. Both farms have the same clouds
     */
    double extra(Scenario before, Map<String, Double> hoursBefore, Scenario after, Map<String, Double> hoursAfter) {
        double added = costOfOthers(after, before);
        // The price of an executor is that of its part of an agent as the agent is today.
        double extra = added > 0 && hasOtherExecutors(before, after) ? Double.NaN : added - costOfOthers(before, after);
        for (Cloud cloud : after.clouds()) {
            double more = hoursAfter.getOrDefault(cloud.name(), 0.0) - hoursBefore.getOrDefault(cloud.name(), 0.0);
            if (Math.abs(more) > LEAST_HOURS) {
                extra += more * price(cloud.labels(), cloud.name(), 1);
            }
        }
        return extra;
    }

    private static boolean hasOtherExecutors(Scenario before, Scenario after) {
        Set<String> names = namesIn(before);
        Set<ScenarioAgent> same = new HashSet<>(before.agents());
        return after.agents().stream()
                .anyMatch(agent -> names.contains(agent.agent().name()) && !same.contains(agent));
    }

    private static Set<String> namesIn(Scenario scenario) {
        return scenario.agents().stream().map(agent -> agent.agent().name()).collect(Collectors.toSet());
    }

    /** Of the agents that the other lacks. More executors on the same agent cost nothing. */
    private double costOfOthers(Scenario scenario, Scenario other) {
        Set<String> shared = namesIn(other);
        return scenario.agents().stream()
                .filter(agent -> !shared.contains(agent.agent().name()))
                .mapToDouble(this::cost)
                .sum();
    }

    /** An agent that is offline at first is taken not to exist yet, since a record says both alike. */
    private double cost(ScenarioAgent agent) {
        double from = agent.offline().stream()
                .filter(outage -> outage.from() == 0)
                .mapToDouble(ScenarioAgent.Outage::until)
                .max()
                .orElse(0);
        double cost = 0;
        for (double change : DoubleStream.concat(
                        agent.changes().stream().mapToDouble(ScenarioAgent.Change::at), DoubleStream.of(until))
                .toArray()) {
            double next = Math.min(until, change);
            Agent setUp = agent.at(from);
            if (next > from && setUp.executors() > 0) {
                cost += (next - from) / 3600 * price(setUp.labels(), null, setUp.executors());
            }
            from = Math.max(from, next);
        }
        return cost;
    }

    private double price(Set<String> labels, @Nullable String cloud, int executors) {
        return policies.stream()
                .flatMap(policy -> policy.poolsOf(labels, cloud).stream().limit(1))
                .flatMapToDouble(pool -> pool.priceOfAgentHour(executors, cloud != null).stream())
                .findFirst()
                .orElse(Double.NaN);
    }
}

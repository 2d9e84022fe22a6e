package io.jenkins.plugins.fairlane.engine.scenario;

import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.DeclaredResources;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import io.jenkins.plugins.fairlane.engine.policy.Pool;
import io.jenkins.plugins.fairlane.engine.policy.TaskRequest;
import io.jenkins.plugins.fairlane.engine.policy.TaskSpec;
import io.jenkins.plugins.fairlane.engine.snapshot.Agent;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What other plugins do on a scenario's farm, each said as a policy.
 *
 * @param order how they order the queue until Fairlane enforces; null if they leave that to Jenkins
 * @param limits its resources and maxBuilds hold under every scheduler
 */
public record OtherPlugins(@Nullable Policy order, Policy limits) {
    public static final OtherPlugins NONE = new OtherPlugins(null, PolicyReader.defaults());

    public boolean hasLimits() {
        return !limits.rules().isEmpty() || !limits.resources().totals().isEmpty();
    }

    /**
     * The scenario with the limits among its own. A resource that both declare is one, so that a limit which has been
     * imported does not count twice. Of two limits the tighter holds.
     */
    public Scenario imposedOn(Scenario scenario) {
        if (!hasLimits()
                && scenario.tasks().stream().allMatch(task -> task.queueing().limits() == Options.NONE)) {
            return scenario;
        }
        Policy policy = scenario.policy();
        DeclaredResources both = new DeclaredResources(
                tighter(policy.resources().totals(), limits.resources().totals()),
                tighter(policy.resources().perAgent(), limits.resources().perAgent()));
        return scenario.with(
                        scenario.agents().stream()
                                .map(each -> each.setUp(agent -> limited(agent, policy)))
                                .toList(),
                        scenario.clouds(),
                        scenario.tasks().stream()
                                .map(task -> limited(task, policy))
                                .toList())
                .under(policy.withResources(both)
                        .withRules(limits.rules().stream()
                                .filter(rule -> rule.perValue() != null)
                                .toList()));
    }

    OtherPlugins changed(UnaryOperator<Policy> change) {
        return new OtherPlugins(order == null ? null : change.apply(order), change.apply(limits));
    }

    private Agent limited(Agent agent, Policy policy) {
        Amounts amounts = tighter(agent.resources().orElse(amountsOf(agent, policy)), amountsOf(agent, limits));
        return new Agent(
                agent.name(),
                agent.labels(),
                agent.executors(),
                agent.maxLoad(),
                amounts,
                agent.oneShot(),
                agent.cloud(),
                agent.size(),
                agent.machine());
    }

    private ScenarioTask limited(ScenarioTask task, Policy policy) {
        TaskSpec limit = spec(task, task.queueing().limits(), limits);
        if (limit.resources().isEmpty() && limit.maxBuilds() == Policy.UNLIMITED) {
            return task;
        }
        TaskSpec own = spec(task, task.options(), policy);
        Amounts larger = own.resources().plus(limit.resources().minus(own.resources()));
        return task.asking(new Options(task.options()
                .values()
                .with(Options.RESOURCES, larger)
                .with(Options.MAX_BUILDS, Math.min(own.maxBuilds(), limit.maxBuilds()))));
    }

    private static TaskSpec spec(ScenarioTask task, Options options, Policy policy) {
        TaskRequest request = new TaskRequest(options, Options.NONE, Options.NONE, task.facts(), null);
        return TaskSpec.of(policy, task.job(), request.at(task.block(), task.label()), policy.topLevel());
    }

    private static Amounts amountsOf(Agent agent, Policy policy) {
        Pool pool = policy.poolsOf(agent.labels(), agent.cloud()).stream()
                .findFirst()
                .orElse(policy.topLevel());
        return pool.resources().orElse(policy.resources().perAgent());
    }

    private static Amounts tighter(Amounts one, Amounts other) {
        Map<String, Long> amounts = one.byName();
        other.byName().forEach((name, amount) -> amounts.merge(name, amount, Math::min));
        return new Amounts(amounts);
    }
}

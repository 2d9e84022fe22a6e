package io.jenkins.plugins.fairlane.report.trial;

import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.pass.Pass;
import io.jenkins.plugins.fairlane.engine.pass.Planner;
import io.jenkins.plugins.fairlane.engine.policy.BackfillMethod;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.UpperBound;
import io.jenkins.plugins.fairlane.engine.replay.Replay;
import io.jenkins.plugins.fairlane.engine.replay.ReplayInput;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.report.baseline.Easy;
import io.jenkins.plugins.fairlane.report.baseline.Stock;
import io.jenkins.plugins.fairlane.report.baseline.StrictOrder;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.UnaryOperator;

/** A scheduler with the farm, workload and policy that it is to run. */
public record Contender(String name, Role role, Scenario scenario, Planner planner) {
    public static final String STOCK = "stock Jenkins";

    /** As Jenkins would run under the scenario's policy, which is as stock Jenkins unless it is enforced. */
    public static Contender of(String name, Role role, Scenario scenario) {
        Policy policy = scenario.policy();
        return policy.enforced()
                ? new Contender(name, role, scenario, Pass::plan)
                : new Contender(
                        name + " (mode " + Keys.word(policy.mode()) + ", so as stock Jenkins)",
                        role,
                        scenario,
                        new Stock());
    }

    /** The engine under the scenario's policy, whatever its mode. */
    public static Contender enforcing(String name, Role role, Scenario scenario) {
        Policy policy = scenario.policy();
        return of(
                name,
                role,
                scenario.under(
                        policy.enforcedWith(policy.backfill(), policy.upperBound(), policy.restFailingAgents())));
    }

    public static Contender stock(String name, Role role, Scenario scenario) {
        return new Contender(name, role, plain(scenario), new Stock());
    }

    /** The usual rivals. They take pools, loads, priorities and caps from the scenario's policy. */
    public static List<Contender> baselines(Scenario scenario) {
        Scenario plain = plain(scenario);
        return List.of(
                stock(STOCK, Role.STOCK, scenario),
                new Contender("first come, first served", Role.BASELINE, plain, StrictOrder.ARRIVAL),
                new Contender("strict priority", Role.BASELINE, plain, StrictOrder.PRIORITY),
                new Contender("shortest first", Role.BASELINE, plain, StrictOrder.SHORTEST),
                new Contender("biggest first", Role.BASELINE, plain, StrictOrder.BIGGEST),
                backfilling(
                        "FlexPrio",
                        scenario,
                        BackfillMethod.FLEXPRIO,
                        scenario.policy().upperBound()),
                new Contender("EASY backfill", Role.BASELINE, plain, Easy::plan));
    }

    /** The engine under the scenario's policy, enforced, but with another backfill. */
    public static Contender backfilling(String name, Scenario scenario, BackfillMethod method, UpperBound bound) {
        Policy policy = scenario.policy();
        return of(name, Role.BASELINE, scenario.under(policy.enforcedWith(method, bound, policy.restFailingAgents())));
    }

    /** The same scheduler with another farm or workload. */
    Contender on(String otherName, Scenario other) {
        return new Contender(otherName, role, other, planner);
    }

    /** @param progress is told before each instant how many tasks have ended, and may throw to stop the replay */
    public Schedule run(UnaryOperator<Planner> how, IntConsumer progress) {
        return Replay.byPartition(ReplayInput.of(scenario), how.apply(planner)).runWhile(finished -> {
            progress.accept(finished);
            return true;
        });
    }

    private static Scenario plain(Scenario scenario) {
        Policy policy = scenario.policy();
        return scenario.under(policy.enforcedWith(policy.backfill(), policy.upperBound(), false));
    }
}

package io.jenkins.plugins.fairlane.simulator.trial;

import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.pass.Pass;
import io.jenkins.plugins.fairlane.engine.pass.Planner;
import io.jenkins.plugins.fairlane.engine.policy.BackfillMethod;
import io.jenkins.plugins.fairlane.engine.policy.Mode;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.UpperBound;
import io.jenkins.plugins.fairlane.engine.replay.Replay;
import io.jenkins.plugins.fairlane.engine.replay.ReplayInput;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.simulator.baseline.Easy;
import io.jenkins.plugins.fairlane.simulator.baseline.Stock;
import io.jenkins.plugins.fairlane.simulator.baseline.StrictOrder;
import java.util.List;
import java.util.function.IntConsumer;

/** A scheduler with the farm, workload and policy that it is to run. */
public record Contender(String name, Scenario scenario, Planner planner) {
    public static final String STOCK = "stock Jenkins";

    /** As Jenkins would run under the scenario's policy, which is as stock Jenkins unless it is enforced. */
    public static Contender of(String name, Scenario scenario) {
        Policy policy = scenario.policy();
        return policy.enforced()
                ? new Contender(name, scenario, Pass::plan)
                : new Contender(
                        name + " (mode " + Keys.word(policy.mode()) + ", so as stock Jenkins)", scenario, new Stock());
    }

    /** The usual rivals. They take pools, loads, priorities and caps from the scenario's policy. */
    public static List<Contender> baselines(Scenario scenario) {
        Policy policy = scenario.policy();
        Scenario plain = scenario.under(variant(policy, policy.backfill(), policy.upperBound(), false));
        return List.of(
                new Contender(STOCK, plain, new Stock()),
                new Contender("first come, first served", plain, StrictOrder.ARRIVAL),
                new Contender("strict priority", plain, StrictOrder.PRIORITY),
                new Contender("shortest first", plain, StrictOrder.SHORTEST),
                new Contender("biggest first", plain, StrictOrder.BIGGEST),
                backfilling("FlexPrio", scenario, BackfillMethod.FLEXPRIO, policy.upperBound()),
                new Contender("EASY backfill", plain, Easy::plan));
    }

    /** The engine under the scenario's policy, enforced, but with another backfill. */
    public static Contender backfilling(String name, Scenario scenario, BackfillMethod method, UpperBound bound) {
        Policy policy = scenario.policy();
        return of(name, scenario.under(variant(policy, method, bound, policy.restFailingAgents())));
    }

    /** @param progress is told now and then how many tasks have ended */
    public Schedule run(IntConsumer progress) {
        return Replay.byPartition(ReplayInput.of(scenario), new ParallelPlanner(planner))
                .runWhile(finished -> {
                    progress.accept(finished);
                    return true;
                });
    }

    private static Policy variant(Policy policy, BackfillMethod method, UpperBound bound, boolean restFailingAgents) {
        return new Policy(
                Mode.ENFORCE,
                policy.defaultPriority(),
                policy.bestPriority(),
                policy.buildOrder(),
                policy.agingSeconds(),
                method,
                bound,
                policy.halfLifeSeconds(),
                restFailingAgents,
                policy.preemptAfterSeconds(),
                policy.maxPreemptions(),
                policy.topLevel(),
                policy.resources(),
                policy.pools(),
                policy.teams(),
                policy.rules(),
                policy.bookings());
    }
}

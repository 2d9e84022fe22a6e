package io.jenkins.plugins.fairlane.simulator.baseline;

import io.jenkins.plugins.fairlane.engine.policy.BackfillMethod;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.UpperBound;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.report.trial.Contender;
import io.jenkins.plugins.fairlane.report.trial.Role;
import java.util.List;

/** The usual rivals, beside stock Jenkins. They take pools, loads, priorities and caps from the scenario's policy. */
public final class Baselines {
    private Baselines() {}

    public static List<Contender> of(Scenario scenario) {
        Scenario plain = Contender.stock(Contender.STOCK, Role.STOCK, scenario).scenario();
        UpperBound bound = scenario.policy().upperBound();
        return List.of(
                new Contender("first come, first served", Role.BASELINE, plain, StrictOrder.ARRIVAL),
                new Contender("strict priority", Role.BASELINE, plain, StrictOrder.PRIORITY),
                new Contender("shortest first", Role.BASELINE, plain, StrictOrder.SHORTEST),
                new Contender("biggest first", Role.BASELINE, plain, StrictOrder.BIGGEST),
                backfilling("FlexPrio", scenario, BackfillMethod.FLEXPRIO, bound),
                new Contender("EASY backfill", Role.BASELINE, plain, Easy::plan));
    }

    /** The engine under the scenario's policy, enforced, but with another backfill. */
    public static Contender backfilling(String name, Scenario scenario, BackfillMethod method, UpperBound bound) {
        Policy policy = scenario.policy();
        return Contender.of(
                name, Role.BASELINE, scenario.under(policy.enforcedWith(method, bound, policy.restFailingAgents())));
    }
}

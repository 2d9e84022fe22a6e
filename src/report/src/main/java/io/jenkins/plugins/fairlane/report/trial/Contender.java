package io.jenkins.plugins.fairlane.report.trial;

import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.pass.Pass;
import io.jenkins.plugins.fairlane.engine.pass.Planner;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import io.jenkins.plugins.fairlane.engine.replay.Replay;
import io.jenkins.plugins.fairlane.engine.replay.ReplayInput;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import java.util.function.IntConsumer;

/**
 * A scheduler with the farm, workload and policy that it is to run.
 *
 * @param withoutFairlane whether it is one of Jenkins and other plugins alone. The policy then serves only to measure it
 */
public record Contender(String name, Role role, Scenario scenario, Planner planner, boolean withoutFairlane) {
    public static final String STOCK = "stock Jenkins";
    static final String SORTER = "Priority Sorter";

    public Contender(String name, Role role, Scenario scenario, Planner planner) {
        this(name, role, scenario, planner, false);
    }

    /** As Jenkins would run under the scenario's policy, which is as without Fairlane wherever it is not enforced. */
    public static Contender of(String name, Role role, Scenario scenario) {
        if (scenario.policy().enforcedEverywhere()) {
            return new Contender(name, role, scenario, Pass::plan);
        }
        if (scenario.policy().enforcedAnywhere()) {
            return new Contender(name, role, scenario, new PartlyEnforced(scenario));
        }
        String soAs = name + " (mode " + Keys.word(scenario.policy().mode()) + ", so as ";
        return scenario.otherPlugins().order() == null
                ? new Contender(soAs + STOCK + ")", role, scenario, new Stock(scenario))
                : sorter(soAs + SORTER + ")", role, scenario);
    }

    /** The engine in the order that other plugins give the queue. */
    static Contender sorter(String name, Role role, Scenario scenario) {
        return new Contender(name, role, scenario, Pass::plan, true);
    }

    /** The engine under the scenario's policy, whatever its mode. */
    public static Contender enforcing(String name, Role role, Scenario scenario) {
        return of(name, role, enforced(scenario, scenario.policy().restFailingAgents()));
    }

    public static Contender stock(String name, Role role, Scenario scenario) {
        return new Contender(name, role, enforced(scenario, false), new Stock(scenario));
    }

    private static Scenario enforced(Scenario scenario, boolean restFailingAgents) {
        Policy policy = scenario.policy();
        return scenario.under(policy.enforcedWith(policy.backfill(), policy.upperBound(), restFailingAgents));
    }

    /** The same scheduler on another farm or workload. */
    Contender changed(String otherName, Scenario other) {
        return new Contender(otherName, Role.CHANGE, other, planner, withoutFairlane);
    }

    /** @param progress is told before each instant how many tasks have ended, and may throw to stop the replay */
    public Schedule run(IntConsumer progress) {
        return new Replay(ReplayInput.of(played()), planner).runWhile(finished -> {
            progress.accept(finished);
            return true;
        });
    }

    /** Its schedule with the loads and limits that it ignores, by which use and overload are measured. */
    Schedule measured(Schedule own) {
        return withoutFairlane ? own.seenAs(scenario) : own;
    }

    private Scenario played() {
        if (!withoutFairlane) {
            return scenario;
        }
        Policy order = planner instanceof Stock ? null : scenario.otherPlugins().order();
        Scenario plain = scenario.withoutFairlane(order == null ? PolicyReader.defaults() : order);
        return enforced(plain, false);
    }
}

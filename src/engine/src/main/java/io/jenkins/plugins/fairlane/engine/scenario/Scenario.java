package io.jenkins.plugins.fairlane.engine.scenario;

import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A policy, agents, clouds and tasks. Names are unique, and tasks refer only to each other, without a cycle. */
public record Scenario(Policy policy, List<ScenarioAgent> agents, List<Cloud> clouds, List<ScenarioTask> tasks) {
    /** @throws InvalidInputException if names clash or references do not hold */
    public static Scenario checked(
            Policy policy, List<ScenarioAgent> agents, List<Cloud> clouds, List<ScenarioTask> tasks) {
        Set<String> names = new HashSet<>();
        for (ScenarioAgent agent : agents) {
            if (!names.add(agent.agent().name())) {
                throw new InvalidInputException(
                        "agent " + Key.quote(agent.agent().name()) + ": another agent has the same name");
            }
        }
        for (Cloud cloud : clouds) {
            String name = cloud.name();
            if (!names.add(name) || !names.add(Cloud.hostName(name))) {
                throw new InvalidInputException(
                        "cloud " + Key.quote(name) + ": another cloud or an agent has the same name");
            }
        }
        References.check(tasks);
        return new Scenario(policy, agents, clouds, tasks);
    }

    public Scenario under(Policy otherPolicy) {
        return new Scenario(otherPolicy, agents, clouds, tasks);
    }
}

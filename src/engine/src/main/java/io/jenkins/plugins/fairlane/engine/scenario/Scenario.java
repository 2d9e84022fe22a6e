package io.jenkins.plugins.fairlane.engine.scenario;

import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.engine.snapshot.Timetable;
import java.time.ZonedDateTime;
import java.util.List;

/**
 * A policy, agents, clouds and tasks. Names are unique, and tasks refer only to each other, without a cycle.
 *
 * @param start the date at time 0, in the zone of hours that name none
 * @param notes what a reader of its results should know, such as what was left out
 */
public record Scenario(
        Policy policy,
        List<ScenarioAgent> agents,
        List<Cloud> clouds,
        List<ScenarioTask> tasks,
        ZonedDateTime start,
        List<String> notes) {
    /** @throws InvalidInputException if names clash or references do not hold */
    public Scenario checked() {
        References.check(this);
        return this;
    }

    /** @throws InvalidInputException if an agent or a task names a resource that the policy does not declare */
    public void requireKnownResources() {
        for (ScenarioAgent agent : agents) {
            String name = agent.agent().name();
            requireKnown(agent.agent().resources(), "agent", name);
            agent.changes().forEach(change -> requireKnown(change.agent().resources(), "agent", name));
        }
        tasks.forEach(task -> requireKnown(task.options().resources(), "task", task.id()));
    }

    /** Whether its times have dates of their own. */
    public boolean isDated() {
        return !start.toLocalDateTime().equals(Timetable.ANY_MONDAY.toLocalDateTime());
    }

    public Scenario under(Policy otherPolicy) {
        return new Scenario(otherPolicy.withViews(policy.views()), agents, clouds, tasks, start, notes);
    }

    public Scenario with(List<ScenarioAgent> otherAgents, List<Cloud> otherClouds, List<ScenarioTask> otherTasks) {
        return new Scenario(policy, otherAgents, otherClouds, otherTasks, start, notes);
    }

    private void requireKnown(Amounts amounts, String kind, String name) {
        try {
            policy.resources().requireKnown(amounts);
        } catch (InvalidInputException fault) {
            throw fault.in(kind + " " + Key.quote(name));
        }
    }
}

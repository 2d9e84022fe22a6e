package io.jenkins.plugins.fairlane.engine.scenario;

import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.Pool;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.engine.policy.Sizing;
import io.jenkins.plugins.fairlane.engine.snapshot.Agent;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.engine.snapshot.Timetable;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * A policy, agents, clouds and tasks. Names are unique, and tasks refer only to each other, without a cycle.
 *
 * @param start the date at time 0, in the zone of hours that name none
 * @param notes what a reader of its results should know
 * @param incomplete why it lacks tasks of its period, if it does
 */
public record Scenario(
        Policy policy,
        List<ScenarioAgent> agents,
        List<Cloud> clouds,
        List<ScenarioTask> tasks,
        ZonedDateTime start,
        List<String> notes,
        List<String> incomplete,
        OtherPlugins otherPlugins) {
    public Scenario(
            Policy policy,
            List<ScenarioAgent> agents,
            List<Cloud> clouds,
            List<ScenarioTask> tasks,
            ZonedDateTime start,
            List<String> notes) {
        this(policy, agents, clouds, tasks, start, notes, List.of(), OtherPlugins.NONE);
    }

    /** @throws InvalidInputException if names clash or references do not hold */
    public Scenario checked() {
        References.check(this);
        return this;
    }

    /** @throws InvalidInputException if an agent or a task names a resource that the policy, or the limits, do not declare */
    public void requireKnownResources() {
        for (ScenarioAgent agent : agents) {
            String name = agent.agent().name();
            requireKnown(policy, agent.agent().resources(), "agent", name);
            agent.changes()
                    .forEach(change -> requireKnown(policy, change.agent().resources(), "agent", name));
        }
        for (ScenarioTask task : tasks) {
            requireKnown(policy, task.options().resources(), "task", task.id());
            requireKnown(otherPlugins.limits(), task.queueing().limits().resources(), "task", task.id());
        }
    }

    /** Whether its times have dates of their own. */
    public boolean isDated() {
        return !start.toLocalDateTime().equals(Timetable.ANY_MONDAY.toLocalDateTime());
    }

    /** Whether it says what really became of every task. */
    public boolean isRecorded() {
        return !tasks.isEmpty() && tasks.stream().allMatch(task -> task.recorded() != null);
    }

    /** As Jenkins runs it while Fairlane decides nothing: no option and no agent's limit holds, and pools are only labels. */
    public Scenario withoutFairlane(Policy instead) {
        List<ScenarioAgent> plainAgents =
                agents.stream().map(each -> each.setUp(this::plain)).toList();
        List<Cloud> plainClouds = new ArrayList<>();
        for (Cloud cloud : clouds) {
            Set<String> labels = new HashSet<>(cloud.labels());
            policy.poolsOf(cloud.labels(), cloud.name()).forEach(pool -> labels.add(pool.name()));
            plainClouds.add(new Cloud(
                    cloud.name(),
                    labels,
                    cloud.maxAgents(),
                    cloud.startSeconds(),
                    cloud.pods(),
                    cloud.leftToJenkins()));
        }
        List<ScenarioTask> plainTasks =
                tasks.stream().map(task -> task.asking(Options.NONE)).toList();
        return with(plainAgents, plainClouds, plainTasks).under(instead.withSizing(Sizing.OFF));
    }

    /** With so many of a resource, wherever it is declared. */
    public Scenario withTotal(String resource, long total) {
        UnaryOperator<Policy> change = any -> any.resources().declares(resource)
                ? any.withResources(any.resources().withTotal(resource, total))
                : any;
        return new Scenario(
                change.apply(policy), agents, clouds, tasks, start, notes, incomplete, otherPlugins.changed(change));
    }

    public Scenario under(Policy otherPolicy) {
        return new Scenario(
                otherPolicy.withViews(policy.views()), agents, clouds, tasks, start, notes, incomplete, otherPlugins);
    }

    public Scenario with(List<ScenarioAgent> otherAgents, List<Cloud> otherClouds, List<ScenarioTask> otherTasks) {
        return new Scenario(policy, otherAgents, otherClouds, otherTasks, start, notes, incomplete, otherPlugins);
    }

    /** It keeps its cores and its memory, also where only its pool states them. */
    private Agent plain(Agent agent) {
        Size ofPool = policy.poolsOf(agent.labels(), agent.cloud()).stream()
                .findFirst()
                .map(Pool::size)
                .orElse(Size.NONE);
        return new Agent(agent.name(), agent.labelsUnder(policy), agent.executors(), null, agent.oneShot())
                .sized(agent.size().orElse(ofPool), agent.machine());
    }

    private static void requireKnown(Policy declaring, Amounts amounts, String kind, String name) {
        try {
            declaring.resources().requireKnown(amounts);
        } catch (InvalidInputException fault) {
            throw fault.in(kind + " " + Key.quote(name));
        }
    }
}

package io.jenkins.plugins.fairlane.report.trial;

import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.LabelExpression;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.DeclaredResources;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioAgent;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioTask;
import io.jenkins.plugins.fairlane.engine.snapshot.Agent;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.report.words.Numbers;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A workload's farm with more or fewer agents, slots or resources. A change that cannot be made is an {@link InvalidInputException}. */
public final class FarmChanges {
    public static final int MOST_AGENTS = 100_000;

    private static final int MOST_NAMES = 5;

    private final Scenario original;
    private final List<ScenarioAgent> agents;
    private final List<Cloud> clouds;
    private final List<String> made = new ArrayList<>();
    private DeclaredResources declared;

    public FarmChanges(Scenario original) {
        this.original = original;
        this.agents = new ArrayList<>(original.agents());
        this.clouds = new ArrayList<>(original.clouds());
        this.declared = original.policy().resources();
    }

    /** @param executors null for as many as the model has */
    public FarmChanges addAgents(int count, String label, @Nullable Integer executors) {
        if (count > MOST_AGENTS - agents.size()) {
            throw new InvalidInputException("more than " + Numbers.count(MOST_AGENTS) + " agents, which is the limit");
        }
        ScenarioAgent model = original.agents().isEmpty()
                ? inventedFor(label)
                : modelFor(label)
                        .orElseThrow(() -> new InvalidInputException("no agent matches, so there is none to copy"));
        Agent like = model.atTheEnd();
        Set<String> names = agents.stream().map(agent -> agent.agent().name()).collect(Collectors.toSet());
        IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> "added-" + number)
                .filter(name -> !names.contains(name))
                .limit(count)
                .forEach(name -> {
                    // A copy keeps its model's name as a label, since pools may list their members by name.
                    Set<String> labels = new HashSet<>(like.labels());
                    labels.add(name);
                    Agent copy = like.copy(name, labels, Objects.requireNonNullElse(executors, like.executors()));
                    agents.add(new ScenarioAgent(
                            copy, model.speed(), null, model.idleCpus(), null, 0, List.of(), List.of()));
                });
        made.add(count
                + (count == 1 ? " more agent" : " more agents")
                + (like.name().isEmpty() ? "" : " like " + like.name()));
        return this;
    }

    /** The last that match. */
    public FarmChanges removeAgents(int count, String label) {
        List<ScenarioAgent> matching = matching(agents, label).toList();
        if (matching.size() < count) {
            throw new InvalidInputException("only " + matching.size() + " agents match");
        }
        List<ScenarioAgent> removed = matching.subList(matching.size() - count, matching.size());
        agents.removeAll(new HashSet<>(removed));
        made.add("without "
                + Numbers.few(
                        removed.stream().map(agent -> agent.agent().name()).toList(), MOST_NAMES));
        return this;
    }

    /** @param name empty for every cloud */
    public FarmChanges setCap(int count, String name) {
        Predicate<Cloud> named = cloud -> name.isEmpty() || cloud.name().equals(name);
        if (clouds.stream().noneMatch(named)) {
            throw new InvalidInputException(
                    clouds.isEmpty()
                            ? "the workload has no clouds"
                            : "the clouds are "
                                    + clouds.stream().map(Cloud::name).collect(Collectors.joining(", ")));
        }
        clouds.replaceAll(cloud -> named.test(cloud) ? cloud.withMaxAgents(count) : cloud);
        made.add("a cap of " + count + (name.isEmpty() ? "" : " for " + name));
        return this;
    }

    public FarmChanges setTotal(String resource, long total) {
        declared.requireKnown(new Amounts(Map.of(resource, total)));
        declared = declared.withTotal(resource, total);
        made.add(total + " of " + resource);
        return this;
    }

    public boolean isEmpty() {
        return made.isEmpty();
    }

    /** Names the agents that were copied or removed. */
    public String note() {
        return "The changed farm: " + String.join("; ", made) + ".";
    }

    public Scenario scenario() {
        return original.with(List.copyOf(agents), List.copyOf(clouds), original.tasks())
                .under(original.policy().withResources(declared));
    }

    /** The first agent that matches as it last was, and has not been deleted. */
    Optional<ScenarioAgent> modelFor(String label) {
        return matching(original.agents(), label).findFirst();
    }

    /** For a workload without agents. */
    private ScenarioAgent inventedFor(String label) {
        Stream<String> expressions = label.isEmpty()
                ? original.tasks().stream().map(ScenarioTask::label).distinct()
                : Stream.of(label);
        return ScenarioAgent.plain(
                new Agent("", expressions.flatMap(LabelExpression::names).collect(Collectors.toSet()), 1, null, false));
    }

    private Stream<ScenarioAgent> matching(List<ScenarioAgent> among, String label) {
        Predicate<Set<String>> expression = LabelExpression.parse(label);
        return among.stream()
                .filter(agent -> agent.atTheEnd().executors() > 0
                        && expression.test(agent.atTheEnd().labelsUnder(original.policy())));
    }
}

package io.jenkins.plugins.fairlane.simulator;

import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.input.LabelExpression;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioAgent;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioTask;
import io.jenkins.plugins.fairlane.engine.snapshot.Agent;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.simulator.files.Limits;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that add agents to a workload's farm, take some away, or change a cloud's cap. */
final class AgentChanges {
    private static final Pattern COUNT_AND_LABEL = Pattern.compile("\\s*(\\d+)\\s*(?::(.*))?");
    private static final Key<Integer> COUNT = Keys.count("the count", 1);

    @Option(
            names = "--add-agents",
            paramLabel = "COUNT[:LABEL]",
            description = "Add copies of the first agent that matches a name, label or pool. A CSV file has no agents:"
                    + " there, add new ones with this label, or with every label in the file. Repeatable.")
    private List<String> additions = new ArrayList<>();

    @Option(
            names = "--remove-agents",
            paramLabel = "COUNT[:LABEL]",
            description = "Remove the last agents that match a name, label or pool. Repeatable.")
    private List<String> removals = new ArrayList<>();

    @Option(
            names = "--executors",
            paramLabel = "COUNT",
            description = "Executors of each added agent (default: as its model, else 1).")
    private @Nullable String executors;

    @Option(
            names = "--max-agents",
            paramLabel = "COUNT[:CLOUD]",
            description = "Give a cloud, or every cloud, this cap. Repeatable.")
    private List<String> caps = new ArrayList<>();

    Scenario applyTo(Scenario scenario) {
        if (additions.isEmpty() && removals.isEmpty() && caps.isEmpty()) {
            return scenario;
        }
        List<ScenarioAgent> agents = new ArrayList<>(scenario.agents());
        each(removals, "--remove-agents", (count, label) -> {
            List<ScenarioAgent> matching = matching(agents, label, scenario.policy());
            if (matching.size() < count) {
                throw new InvalidInputException("only " + matching.size() + " agents match");
            }
            agents.removeAll(new HashSet<>(matching.subList(matching.size() - count, matching.size())));
        });
        each(additions, "--add-agents", (count, label) -> add(agents, count, model(scenario, label)));
        List<Cloud> clouds = new ArrayList<>(scenario.clouds());
        each(caps, "--max-agents", (count, name) -> cap(clouds, count, name));
        return scenario.with(agents, clouds, scenario.tasks());
    }

    private static void cap(List<Cloud> clouds, int count, String name) {
        Predicate<Cloud> named = cloud -> name.isEmpty() || cloud.name().equals(name);
        if (clouds.stream().noneMatch(named)) {
            throw new InvalidInputException(
                    clouds.isEmpty()
                            ? "the workload has no clouds"
                            : "the clouds are "
                                    + clouds.stream().map(Cloud::name).collect(Collectors.joining(", ")));
        }
        clouds.replaceAll(cloud -> named.test(cloud) ? cloud.withMaxAgents(count) : cloud);
    }

    private static void each(List<String> values, String flag, BiConsumer<Integer, String> change) {
        for (String value : values) {
            try {
                Matcher parts = COUNT_AND_LABEL.matcher(value);
                if (!parts.matches()) {
                    throw new InvalidInputException("must be a count, or a count and a label such as 5:linux");
                }
                change.accept(
                        COUNT.parse(parts.group(1)),
                        Objects.requireNonNullElse(parts.group(2), "").strip());
            } catch (InvalidInputException fault) {
                throw fault.in(flag + " " + Key.quote(value));
            }
        }
    }

    private void add(List<ScenarioAgent> agents, int count, ScenarioAgent model) {
        if (count > Limits.AGENTS - agents.size()) {
            throw Limits.exceeded(Limits.AGENTS, "agents");
        }
        Agent like = model.agent();
        int slots = Objects.requireNonNullElse(Keys.count("--executors", 1).parse(executors), like.executors());
        Set<String> names = agents.stream().map(agent -> agent.agent().name()).collect(Collectors.toSet());
        IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> "added-" + number)
                .filter(name -> !names.contains(name))
                .limit(count)
                .forEach(name -> {
                    // A copy keeps its model's name as a label, since pools may list their members by name.
                    Set<String> labels = new HashSet<>(like.labels());
                    labels.add(name);
                    Agent copy = like.copy(name, labels, slots);
                    agents.add(new ScenarioAgent(copy, model.speed(), null, model.idleCpus(), null, 0, List.of()));
                });
    }

    private static ScenarioAgent model(Scenario scenario, String label) {
        if (!scenario.agents().isEmpty()) {
            return matching(scenario.agents(), label, scenario.policy()).stream()
                    .filter(agent -> agent.agent().executors() > 0)
                    .findFirst()
                    .orElseThrow(() -> new InvalidInputException("no agent matches, so there is none to copy"));
        }
        Stream<String> expressions = label.isEmpty()
                ? scenario.tasks().stream().map(ScenarioTask::label).distinct()
                : Stream.of(label);
        Set<String> labels = expressions.flatMap(LabelExpression::names).collect(Collectors.toSet());
        return ScenarioAgent.plain(new Agent("", labels, 1, null, false));
    }

    private static List<ScenarioAgent> matching(List<ScenarioAgent> agents, String label, Policy policy) {
        Predicate<Set<String>> expression = LabelExpression.parse(label);
        return agents.stream()
                .filter(agent -> expression.test(agent.labelsUnder(policy)))
                .toList();
    }
}

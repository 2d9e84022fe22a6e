package io.jenkins.plugins.fairlane.simulator;

import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.report.trial.FarmChanges;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that add agents to a workload's farm, take some away, give them other executors, or change a cloud's cap. */
final class AgentChanges {
    private static final Pattern COUNT_AND_LABEL = Pattern.compile("\\s*(\\d+)\\s*(?::(.*))?");
    private static final Key<Integer> COUNT = Keys.count("the count", 1);
    private static final Key<Integer> EXECUTORS = Keys.count("--executors", 1);

    @Option(
            names = "--add-agents",
            paramLabel = "COUNT[:LABEL]",
            description =
                    "Add copies of the first live agent that matches a name, label or pool, else the label that waits most;"
                            + " never of the controller. A CSV file has no agents:"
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
            names = "--set-executors",
            paramLabel = "COUNT[:LABEL]",
            description =
                    "Give each agent that matches a name, label or pool, else each but the controller, so many executors. Repeatable.")
    private List<String> counts = new ArrayList<>();

    @Option(
            names = "--max-agents",
            paramLabel = "COUNT[:CLOUD]",
            description = "Give a cloud, or every cloud, this cap. Repeatable.")
    private List<String> caps = new ArrayList<>();

    FarmChanges applyTo(Scenario scenario) {
        FarmChanges changes = new FarmChanges(scenario);
        each(removals, "--remove-agents", changes::removeAgents);
        each(additions, "--add-agents", (count, label) -> changes.addAgents(count, label, EXECUTORS.parse(executors)));
        each(counts, "--set-executors", changes::setExecutors);
        each(caps, "--max-agents", changes::setCap);
        return changes;
    }

    private static void each(List<String> values, String flag, BiConsumer<Integer, String> change) {
        for (String value : values) {
            try {
                Matcher parts = COUNT_AND_LABEL.matcher(value);
                if (!parts.matches()) {
                    throw new InvalidInputException("must be a count, or a count and a label such as 5:linux");
                }
                String label = Objects.requireNonNullElse(parts.group(2), "").strip();
                change.accept(COUNT.parse(parts.group(1)), label);
            } catch (InvalidInputException fault) {
                throw fault.in(flag + " " + Key.quote(value));
            }
        }
    }
}

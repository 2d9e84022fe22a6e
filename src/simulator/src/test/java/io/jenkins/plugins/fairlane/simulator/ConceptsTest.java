package io.jenkins.plugins.fairlane.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioTask;
import io.jenkins.plugins.fairlane.simulator.files.WorkloadFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The worked example in docs/concepts.md is what the simulator makes of its scenario. */
class ConceptsTest {
    private static final Path SCENARIO = Invocation.EXAMPLES.resolve("concepts.yaml");

    @Test
    void shouldListEveryRunInTheTable() throws IOException {
        Map<String, ScenarioTask> tasks = new HashMap<>();
        new WorkloadFile(SCENARIO, Map.of(), null).read(note -> {}).tasks().forEach(task -> tasks.put(task.id(), task));
        List<String> rows = new ArrayList<>();
        for (JsonNode run : runs()) {
            ScenarioTask task = tasks.get(run.get("task").asText());
            rows.add(String.join(
                    " | ",
                    task.id(),
                    task.job().split("/")[0],
                    String.valueOf(task.options().values().find(Options.LOAD)),
                    minute(task.submit()),
                    run.get("agent").asText(),
                    minute(run.get("start").asDouble()),
                    minute(run.get("end").asDouble()),
                    run.get("outcome").asText()));
        }

        assertThat(inPage("(?m)^\\| (.* \\| \\d+ \\| .*) \\|$")).isEqualTo(rows);
    }

    @Test
    void shouldNameOnlyTrueStartsInTheText() throws IOException {
        List<String> starts = new ArrayList<>();
        runs().forEach(run -> starts.add("`" + run.get("task").asText() + "` starts at minute "
                + minute(run.get("start").asDouble())));

        assertThat(inPage("(\\S+ starts at minute \\d+)")).isNotEmpty().isSubsetOf(starts);
    }

    private static JsonNode runs() throws IOException {
        return Invocation.of("simulate", SCENARIO, "--json").json().get("runs");
    }

    private static String minute(double seconds) {
        assertThat(seconds % 60).as("a whole minute").isZero();
        return String.valueOf((int) seconds / 60);
    }

    private static List<String> inPage(String pattern) throws IOException {
        String page = Files.readString(Path.of("../../docs/concepts.md"));
        return Pattern.compile(pattern)
                .matcher(page)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}

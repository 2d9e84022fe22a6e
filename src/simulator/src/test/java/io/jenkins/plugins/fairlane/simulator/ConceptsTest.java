package io.jenkins.plugins.fairlane.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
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
        Map<String, JsonNode> tasks = new HashMap<>();
        new YAMLMapper()
                .readTree(SCENARIO.toFile())
                .get("tasks")
                .forEach(task -> tasks.put(task.get("id").asText(), task));
        List<String> rows = new ArrayList<>();
        for (JsonNode run : runs()) {
            JsonNode task = tasks.get(run.get("task").asText());
            rows.add(String.join(
                    " | ",
                    task.get("id").asText(),
                    task.get("job").asText().split("/")[0],
                    task.get("load").asText(),
                    minute(task.get("submit")),
                    run.get("agent").asText(),
                    minute(run.get("start")),
                    minute(run.get("end")),
                    run.get("outcome").asText()));
        }

        assertThat(inPage("(?m)^\\| (.* \\| \\d+ \\| .*) \\|$")).isEqualTo(rows);
    }

    @Test
    void shouldNameOnlyTrueStartsInTheText() throws IOException {
        List<String> starts = new ArrayList<>();
        runs().forEach(run ->
                starts.add("`" + run.get("task").asText() + "` starts at minute " + minute(run.get("start"))));

        assertThat(inPage("(\\S+ starts at minute \\d+)")).isNotEmpty().isSubsetOf(starts);
    }

    private static JsonNode runs() throws IOException {
        return Invocation.of("simulate", SCENARIO, "--json").json().get("runs");
    }

    private static String minute(JsonNode seconds) {
        assertThat(seconds.asDouble() % 60).as("a whole minute").isZero();
        return String.valueOf(seconds.asInt() / 60);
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

package io.jenkins.plugins.fairlane.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A replay of a farm that has one pool enforced, and Priority Sorter elsewhere. */
class PoolModesTest {
    private static final String FARM = """
policy:
  mode: observe
  pools: [{name: macs, labels: mac, mode: enforce}]
  rules: [{jobs: ops/**, priority: 1}]
otherPlugins:
  order: {fairShare: false, buildOrder: fifo, rules: [{jobs: web/**, priority: 1}]}
agents: [{name: mac, labels: any}, {name: linux, labels: any}]
tasks:
- {id: first, job: x/a, label: any, duration: 100, recorded: {agent: mac, submit: 0, start: 0, end: 100}}
- {id: second, job: x/b, label: any, duration: 110, recorded: {agent: linux, submit: 0, start: 0, end: 110}}
- {id: web-mac, job: web/m, label: mac, submit: 10, duration: 100, recorded: {agent: mac, submit: 10, start: 200, end: 300}}
- {id: ops-mac, job: ops/m, label: mac, submit: 20, duration: 100, recorded: {agent: mac, submit: 20, start: 100, end: 200}}
- {id: ops-linux, job: ops/l, label: linux, submit: 30, duration: 100, maxWaitSeconds: 5, recorded: {agent: linux, submit: 30, start: 210, end: 310}}
- {id: web-linux, job: web/l, label: linux, submit: 40, duration: 100, recorded: {agent: linux, submit: 40, start: 110, end: 210}}
""";

    @TempDir
    Path folder;

    @Test
    void shouldFollowFairlaneInThePoolAndPrioritySorterOutside() throws IOException {
        assertThat(starts(FARM)).containsExactly("first", "second", "ops-mac", "web-linux", "web-mac", "ops-linux");
        assertThat(starts(FARM.replaceAll("otherPlugins:\n.*\n", "")))
                .as("by arrival without it")
                .containsExactly("first", "second", "ops-mac", "ops-linux", "web-mac", "web-linux");
        assertThat(starts(FARM.replace("mode: observe", "mode: off"))).containsSubsequence("web-mac", "ops-mac");
    }

    @Test
    void shouldTakeThatForTodayAndTryThePolicyOnTheWholeFarm() throws IOException {
        JsonNode result = Invocation.of("compare", write(FARM), "--json").json();

        assertThat(result.get("baseline").asText()).isEqualTo("the policy in force");
        assertThat(row(result, "the policy in force").at("/match/close").asInt())
                .isEqualTo(6);
        assertThat(row(result, "the policy in force").at("/summary/tasks").asInt())
                .isEqualTo(6);
        assertThat(row(result, "the saved policy, if enforced")
                        .at("/summary/tasks")
                        .asInt())
                .as("ops-linux times out")
                .isEqualTo(5);
    }

    private List<String> starts(String scenario) throws IOException {
        return Invocation.of("simulate", write(scenario), "--json").json().findValuesAsText("task");
    }

    private static JsonNode row(JsonNode result, String name) {
        return result.get("schedulers").findParents("name").stream()
                .filter(row -> name.equals(row.get("name").asText()))
                .findFirst()
                .orElseThrow();
    }

    private Path write(String scenario) throws IOException {
        return Files.writeString(folder.resolve("farm.yaml"), scenario);
    }
}

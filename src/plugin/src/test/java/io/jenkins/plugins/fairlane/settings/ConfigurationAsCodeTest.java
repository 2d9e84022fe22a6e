package io.jenkins.plugins.fairlane.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.casc.ConfigurationAsCode;
import io.jenkins.plugins.casc.ConfiguratorException;
import io.jenkins.plugins.casc.SchemaGeneration;
import io.jenkins.plugins.casc.yaml.YamlSource;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.testing.SharedJenkinsTest;
import io.jenkins.plugins.fairlane.testing.Stored;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.json.JSONObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConfigurationAsCodeTest extends SharedJenkinsTest {
    @Test
    void shouldRoundTripEveryKeyAndTakeAPolicyWholeOrNotAtAll() throws Exception {
        FairlaneSettings settings = FairlaneSettings.get();
        Map<String, Object> everyKey = StoredSettingsTest.loadSample();
        String exported = exportedSection();
        settings.apply(Map.of());
        load(exported);
        assertThat(settings.toMap()).isEqualTo(everyKey);

        Policy before = settings.policy();
        load(exported);
        String wrong = """
                jenkins:
                  systemMessage: changed
                unclassified:
                  fairlane:
                    mode: enforce
                    pools: [{name: linux, labels: big, maxLoad: 0}]
                """;
        assertThatThrownBy(() -> ConfigurationAsCode.get().checkWith(YamlSource.of(Stored.stream(wrong))))
                .hasMessageContaining("pool 'linux': maxLoad must be a whole number");
        assertThatThrownBy(() -> load(wrong)).isInstanceOf(ConfiguratorException.class);
        assertThatThrownBy(() -> load("unclassified: {fairlane: {mood: off}}"))
                .hasMessageContaining("unknown key 'mood'");
        ConfigurationAsCode.get().checkWith(YamlSource.of(Stored.stream("unclassified: {fairlane: {mode: off}}")));
        assertThat(settings.policy()).isSameAs(before);
        assertThat(jenkins.getSystemMessage()).isNull();

        load("""
                unclassified:
                  fairlane:
                    Mode: off
                    agingSeconds:
                    machine_method: Job-Load
                    pools:
                      - {name: linux, labels: [big, small], max_load: "${NO_SUCH_VARIABLE:-40}"}
                    teams:
                      - name: web
                        jobs: |
                          web/**
                          shop/**
                    rules:
                """);
        assertThat(settings.toMap())
                .isEqualTo(Map.of(
                        "mode",
                        "off",
                        "machineMethod",
                        "job_load",
                        "pools",
                        List.of(Map.of("name", "linux", "labels", "big, small", "maxLoad", "40")),
                        "teams",
                        List.of(Map.of("name", "web", "jobs", "web/**, shop/**"))));
        assertThat(settings.policy()).isEqualTo(PolicyReader.read(settings.toMap()));

        load("unclassified: {fairlane: {}}");
        assertThat(settings.policy()).isEqualTo(PolicyReader.defaults());
        assertThat(SchemaGeneration.writeJSONSchema()).contains("halfLifeSeconds");
    }

    @Test
    void shouldSetAnAgentsLimitAndExportIt() throws Exception {
        String agent = """
                jenkins:
                  nodes:
                    - permanent: {name: small, remoteFS: agent, launcher: inbound, nodeProperties: [fairlane: {maxLoad: %s}]}
                """;
        load(agent.formatted(10));
        assertThat(MaxLoadProperty.of(jenkins.getNode("small"))).isEqualTo(10);
        assertThat(export()).containsPattern("- fairlane:\\s+maxLoad: 10\\R");
        load(agent.formatted("10, resources: {Emulator: 2}"));
        assertThat(MaxLoadProperty.resourcesOf(jenkins.getNode("small"))).hasToString("emulator: 2");
        assertThat(export()).contains("resources: \"emulator: 2\"");
        assertThatThrownBy(() -> load(agent.formatted("10, resources: {emulator: many}")))
                .hasMessageContaining("resources must be");
        for (String wrong : List.of("0", "-2", "2.5", "many")) {
            assertThatThrownBy(() -> load(agent.formatted("'" + wrong + "'")))
                    .hasMessageContaining("maxLoad must be a whole number from 1 to 1000000000, not '" + wrong + "'");
        }
    }

    @Test
    void shouldRefuseAFractionThatIsNotInQuotes(@TempDir Path folder) throws Exception {
        ConfigurationAsCode casc = ConfigurationAsCode.get();
        Path file = folder.resolve("policy.yaml");
        String policy = "unclassified: {fairlane: {%s}}";
        Files.writeString(
                file,
                "x-other: {fairlane: {a: 1.5}}\n" + policy.formatted("teams: [{name: web, jobs: web, weight: '2.5'}]"));
        casc.configure(folder.toString());
        Policy before = FairlaneSettings.get().policy();
        assertThat(before.teamOf("web").weight()).isEqualTo(2.5);

        Files.writeString(folder.resolve("other.yaml"), "jenkins: {systemMessage: changed}");
        String agent =
                "jenkins: {nodes: [permanent: {name: a, remoteFS: a, launcher: inbound, nodeProperties: [fairlane: {%s}]}]}";
        Map<String, String> fractions = Map.of(
                policy.formatted("teams: [{name: web, jobs: web, weight: 2.5}]"),
                "weight: \"2.5\" in line 1",
                policy.formatted("pools: [{name: mac, labels: m, pricePerHour: 0.35}]"),
                "pricePerHour: \"0.35\"",
                policy.formatted("teams: [{name: 1.50, jobs: web}]"),
                "name: \"1.50\"",
                policy.formatted("halfLifeSeconds: .5"),
                "halfLifeSeconds: \".5\"",
                policy.formatted("agingSeconds: 1.5e3, mode: observe"),
                "agingSeconds: \"1.5e3\"",
                policy.formatted("rules: [{jobs: a, resources: {gpu: 0.5}}]"),
                "gpu: \"0.5\"",
                "x-usual: &usual {estimate: 90.0}\n" + policy.formatted("rules: [{<<: *usual, jobs: a}]"),
                "estimate: \"90.0\"",
                agent.formatted("maxLoad: 2.5"),
                "maxLoad: \"2.5\"",
                agent.formatted("maxLoad: 2, resources: {gpu: 0.5}"),
                "gpu: \"0.5\"");
        for (Map.Entry<String, String> fraction : fractions.entrySet()) {
            Files.writeString(file, fraction.getKey());
            for (String source : List.of(file.toUri().toString(), file.toString(), folder.toString())) {
                assertThatThrownBy(() -> casc.configure(source), "%s", fraction.getKey())
                        .hasMessageContainingAll("not in quotes", fraction.getValue(), "policy.yaml");
            }
        }
        assertThat(FairlaneSettings.get().policy()).isSameAs(before);
        assertThat(jenkins.getNodes()).isEmpty();
        assertThat(jenkins.getSystemMessage()).isNull();

        // The source that is to be replaced is still the configured one while the next is checked.
        Files.writeString(file, policy.formatted("mode: observe, agingSeconds: 0.5"));
        Path next = folder.resolve("next.txt");
        casc.checkWith(YamlSource.of(Files.writeString(next, policy.formatted("mode: observe"))));
        Files.writeString(next, policy.formatted("mode: observe, halfLifeSeconds: 0.5"));
        assertThatThrownBy(() -> casc.checkWith(YamlSource.of(next))).hasMessageContaining("next.txt");
    }

    @Test
    void shouldGiveNumbersAndSwitchesTheirTypesInTheSchema() throws Exception {
        JSONObject schema = SchemaGeneration.generateSchema();
        String top = "/properties/unclassified/properties/fairlane/properties";
        Map<String, String> typed = new TreeMap<>();
        for (String list : List.of("", "resources", "pools", "teams", "rules", "bookings")) {
            JSONObject keys =
                    (JSONObject) schema.query(list.isEmpty() ? top : top + "/" + list + "/items/0/properties");
            for (String key : keys.keySet()) {
                typed.put(list + "/" + key, keys.getJSONObject(key).getString("type"));
            }
        }
        Map<String, Set<String>> byType =
                typed.keySet().stream().collect(Collectors.groupingBy(typed::get, Collectors.toSet()));
        assertThat(byType).containsOnlyKeys("string", "integer", "boolean", "array");
        assertThat(byType.get("boolean"))
                .containsOnly(
                        "/fairShare",
                        "/restFailingAgents",
                        "teams/allowExclusive",
                        "rules/binding",
                        "rules/exclusive",
                        "rules/preemptible",
                        "rules/wholeBuilds");
        assertThat(byType.get("integer"))
                .containsOnly(
                        "/agingSeconds",
                        "/halfLifeSeconds",
                        "/preemptAfterSeconds",
                        "/maxPreemptions",
                        "pools/maxLoad",
                        "pools/totalLoad",
                        "pools/defaultLoad",
                        "pools/cpus",
                        "pools/memoryMb",
                        "rules/cpus",
                        "rules/memoryMb",
                        "teams/weight",
                        "teams/maxExecutors",
                        "rules/load",
                        "rules/estimate",
                        "rules/minAgents",
                        "rules/maxAgents",
                        "rules/maxBuilds",
                        "rules/preferSeconds",
                        "rules/maxWaitSeconds",
                        "pools/keepIdle",
                        "resources/total",
                        "resources/perAgent");

        StoredSettingsTest.loadSample();
        assertThat(exportedSection())
                .contains("halfLifeSeconds: 300\n", "restFailingAgents: false\n", "maxLoad: 40\n", "estimate: 600\n");
    }

    @Test
    void shouldExportSizesSoThatTheyLoadAgain() throws Exception {
        load("""
                jenkins:
                  nodes:
                    - permanent: {name: small, remoteFS: agent, launcher: inbound, nodeProperties: [fairlane: {cpus: '1.5', memoryMb: 4000}]}
                unclassified:
                  fairlane: {sizing: pack, pools: [{name: big, labels: b, sizing: 'off', cpus: 16}], rules: [{jobs: '**', cpus: '0.5'}]}
                """);
        Map<String, Object> settings = FairlaneSettings.get().toMap();
        assertThat(MaxLoadProperty.sizeOf(jenkins.getNode("small"))).isEqualTo(new Size(1.5, 4000));
        assertThat(export())
                .containsPattern("- fairlane:\\s+cpus: \"1.5\"\\s+memoryMb: 4000\\R")
                .contains("cpus: \"0.5\"", "cpus: 16\n");

        String exported = exportedSection();
        FairlaneSettings.get().apply(Map.of());
        load(exported);
        assertThat(FairlaneSettings.get().toMap()).isEqualTo(settings);
    }

    @Test
    void shouldExportAPriceSoThatItLoadsAgain() throws Exception {
        load("unclassified: {fairlane: {pools: [{name: mac, labels: m, pricePerHour: '0.35'}]}}");
        assertThat(FairlaneSettings.get().policy().pools().get(0).priceOfAgentHour(2, false))
                .hasValue(0.7);
        assertThat(exportedSection()).contains("pricePerHour: \"0.35\"");
    }

    private static void load(String yaml) {
        ConfigurationAsCode.get().configureWith(YamlSource.of(Stored.stream(yaml)));
    }

    private static String export() throws Exception {
        ByteArrayOutputStream yaml = new ByteArrayOutputStream();
        ConfigurationAsCode.get().export(yaml);
        return yaml.toString(StandardCharsets.UTF_8);
    }

    private static String exportedSection() throws Exception {
        Matcher section = Pattern.compile("(?m)^  fairlane:\\R(    .*\\R)+").matcher(export());
        assertThat(section.find()).isTrue();
        return "unclassified:\n" + section.group();
    }
}

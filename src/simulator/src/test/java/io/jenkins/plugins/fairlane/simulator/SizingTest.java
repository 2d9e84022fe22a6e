package io.jenkins.plugins.fairlane.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What comparisons and advice make of cores, memory and kills. */
class SizingTest {
    private static final String AGENT = "agents: [{name: a, labels: linux, executors: %d, cpus: 8, memoryMb: 16000}]\n";
    private static final String UNSIZED = "policy: {sizing: 'off'}\n";
    private static final String SMALL = "usedCpus: 1, usedMemoryMb: 1000";
    private static final String LARGE = "usedCpus: 1, usedMemoryMb: 7000";
    private static final String CLOUD = "clouds: [{name: k8s, labels: pod}]\n";
    private static final String POD = "label: pod, cpus: 4, memoryMb: 8192, usedCpus: 0.5, usedMemoryMb: 600";

    @TempDir
    Path folder;

    @Test
    void shouldShowNoGainForARowThatIsFasterByKilling() throws IOException {
        String farm = UNSIZED + AGENT.formatted(2) + tasks(8, LARGE);
        Path report = folder.resolve("report.html");

        JsonNode rows = compare(farm, "--set-executors", 8, "--json").json().get("schedulers");
        String text = compare(farm, "--set-executors", 8, "--report", report).out();

        assertThat(rows.at("/0/summary/killed").asInt()).isEqualTo(6);
        assertThat(rows.at("/1/summary/killed").asInt(-1)).isZero();
        assertThat(rows.at("/0/summary/meanTimeToResult").asDouble())
                .isLessThan(rows.at("/1/summary/meanTimeToResult").asDouble());
        assertThat(rows.get(0).findValues("change")).isEmpty();
        assertThat(List.of(text, Files.readString(report)))
                .allSatisfy(words -> assertThat(words)
                        .contains("6 more killed", "more work is killed for memory", "8 executors on a")
                        .doesNotContain("class=gain"));
        assertThat(compare(farm).out()).doesNotContain("killed");
    }

    @Test
    void shouldShowNoGainForATeamWhoseBuildsAreKilledInAnothersStead() throws IOException {
        String farm = """
policy: {sizing: 'off', fairShare: false, buildOrder: fifo}
agents: [{name: a, executors: 2, memoryMb: 10000}]
tasks:
- {id: base, job: x/base, duration: 100, usedMemoryMb: 4000, priority: 1}
- {id: web, job: web/a, duration: 50, usedMemoryMb: 7000}
- {id: ops, job: ops/a, duration: 50, usedMemoryMb: 7000, priority: 1}
- {id: small, job: x/small, duration: 500, priority: 2}
""";

        JsonNode first = compare(farm, "--json").json().at("/schedulers/0");

        assertThat(first.at("/summary").has("change")).isTrue();
        assertThat(first.at("/byTeam/ops/killed").asInt()).isOne();
        assertThat(first.at("/byTeam/ops").has("change")).isFalse();
    }

    @Test
    void shouldAdviseMoreExecutorsAsFarAsTheyGainAndAtNoCost() throws IOException {
        String farm = "policy: {pools: [{name: all, labels: linux, pricePerHour: 1}]}\n" + AGENT.formatted(2)
                + tasks(16, SMALL);

        assertThat(advice(farm, "Give"))
                .singleElement()
                .asString()
                .contains(
                        "Give a 8 executors instead of 2",
                        "about 2 of 8 CPUs and 2 GB of 15.6 GB",
                        "time to result from 45m 00s to 15m 00s")
                .doesNotContain("costs");
    }

    @Test
    void shouldAdviseNoMoreExecutorsThanMemoryHolds() throws IOException {
        assertThat(advice(UNSIZED + AGENT.formatted(1) + tasks(16, LARGE), "Give"))
                .singleElement()
                .asString()
                .contains("2 executors instead of 1");
        assertThat(advice(UNSIZED + AGENT.formatted(2) + tasks(16, LARGE), "Give"))
                .isEmpty();
    }

    @Test
    void shouldAdviseFewerExecutorsWhereMemoryOrCoresRunOut() throws IOException {
        assertThat(advice(UNSIZED + AGENT.formatted(4) + tasks(8, LARGE), "Give"))
                .singleElement()
                .asString()
                .contains("2 executors instead of 4", "Kills go from 6 to 0");
        assertThat(advice(AGENT.formatted(8) + tasks(8, "usedCpus: 4, usedMemoryMb: 500"), "Give"))
                .singleElement()
                .asString()
                .contains("2 executors instead of 8", "300% longer", "time to result from 40m 00s to 25m 00s");
    }

    @ParameterizedTest
    @ValueSource(strings = {"priority: 3", "usedCpus: 0.01, usedMemoryMb: 30"})
    void shouldAdviseNothingFromFiguresThatAreMissingOrNextToNothing(String figures) throws IOException {
        String partly = tasks(16, figures) + "- {id: seen, label: linux, duration: 600, " + SMALL + "}\n";

        assertThat(advice(AGENT.formatted(2) + partly, "Give")).isEmpty();
        assertThat(advice(CLOUD + tasks(4, "label: pod, cpus: 4, memoryMb: 8192, " + figures), "Let"))
                .isEmpty();
        assertThat(compare(AGENT.formatted(2) + partly, "--set-executors", 8).out())
                .contains("Nobody knows what 16 of the 17 tasks use");
    }

    @Test
    void shouldSayWhatSmallerPodsFreeAndWhatTheyGainUnderAQuota() throws IOException {
        String quota = "policy: {pools: [{name: pods, cloud: k8s, cpus: 4}]}\n";

        assertThat(advice(CLOUD + tasks(3, POD), "Let"))
                .singleElement()
                .asString()
                .contains(
                        "Let the pods of web/app ask for 0.7 CPUs and 1,024 MB",
                        "They ask for 4 CPUs and 8,192 MB",
                        "1.7 CPU-hours and 3.5 GB-hours")
                .doesNotContain("Replayed");
        assertThat(advice(quota + CLOUD + tasks(3, POD), "Let"))
                .singleElement()
                .asString()
                .contains("saves 30m 00s of waiting");
        JsonNode json =
                compare(quota + CLOUD + tasks(3, POD), "--advice", "--json").json();
        assertThat(json.findValue("gbHoursFreed").asDouble()).isCloseTo(3.5, within(0.001));
        assertThat(json.at("/schedulers/1/summary/meanWait").asInt())
                .as("the quota holds under stock too")
                .isEqualTo(600);
    }

    @Test
    void shouldLeavePodsAloneThatWereKilledRanSeldomOrAskForLittleMore() throws IOException {
        assertThat(advice(CLOUD + tasks(2, POD), "Let")).isEmpty();
        assertThat(advice(
                        CLOUD + tasks(3, POD) + "- {id: k, job: web/app, duration: 9, outcome: killed, " + POD + "}\n",
                        "Let"))
                .isEmpty();
        assertThat(advice(
                        CLOUD + tasks(3, "label: pod, cpus: 4, memoryMb: 8192, usedCpus: 2, usedMemoryMb: 4000"),
                        "Let"))
                .isEmpty();
    }

    @Test
    void shouldSayThatPackNeedsMoreExecutors() throws IOException {
        Path pack = Files.writeString(folder.resolve("pack.yaml"), "unclassified: {fairlane: {sizing: pack}}");
        String farm = AGENT.formatted(2) + tasks(16, SMALL);

        assertThat(compare(farm, "--policy", pack).out()).contains("Try it with more");
        assertThat(compare(farm, "--policy", pack, "--set-executors", "16:linux")
                        .out())
                .doesNotContain("Try it with more");
        assertThat(compare(farm, "--set-executors", "16:mac").refusal()).contains("no agent matches 'mac'");
    }

    /** Builds of one job, of ten minutes each, that come at once. */
    private static String tasks(int count, String keys) {
        return IntStream.range(0, count)
                .mapToObj(at -> "- {id: t" + at + ", job: web/app, duration: 600, " + keys + "}\n")
                .collect(Collectors.joining("", "tasks:\n", ""));
    }

    private List<String> advice(String farm, String verb) throws IOException {
        Invocation run = compare(farm, "--advice");
        assertThat(run.status()).as(run.err()).isZero();
        return run.out()
                .lines()
                .filter(line -> line.startsWith("  " + verb + " "))
                .toList();
    }

    private Invocation compare(String farm, Object... flags) throws IOException {
        Path file = Files.writeString(folder.resolve("farm.yaml"), farm);
        return Invocation.of(
                Stream.concat(Stream.of("compare", file), Stream.of(flags)).toArray());
    }
}

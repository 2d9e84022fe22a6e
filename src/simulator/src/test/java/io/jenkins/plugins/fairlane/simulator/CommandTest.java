package io.jenkins.plugins.fairlane.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandTest {
    private static final Path FARM = Invocation.EXAMPLES.resolve("farm.yaml");
    private static final Path OVERTAKE = Invocation.EXAMPLES.resolve("overtake.json");
    private static final Path POLICY = Invocation.EXAMPLES.resolve("no-preemption.yaml");

    @TempDir
    Path folder;

    @Test
    void shouldPrintRunsAndTheirFigures() throws IOException {
        JsonNode result = Invocation.of("simulate", OVERTAKE, "--json").json();

        assertThat(result.get("runs").findValuesAsText("task")).containsExactly("compile", "lint", "link", "soak");
        assertThat(result.get("runs").findValuesAsText("start")).containsExactly("0", "30", "600", "900");
        assertThat(result.at("/summary/meanWait").asDouble()).isEqualTo((590 + 880) / 4.0);
        assertThat(result.at("/summary/p95Wait").asDouble()).isEqualTo(880);
        assertThat(result.at("/summary/meanBoundedSlowdown").asDouble())
                .isCloseTo((2 + 890 / 300.0 + 3880 / 3000.0) / 4, within(1e-9));
        assertThat(result.at("/summary/compaction").asDouble()).isCloseTo(60_900 / (40 * 3900.0), within(1e-9));
        assertThat(Invocation.of("simulate", OVERTAKE).out()).contains("4 tasks on 1 agent", "6m 08s", "39.0%");
    }

    @ParameterizedTest
    @ValueSource(strings = {"off", "observe"})
    void shouldSimulateStockJenkinsAndReportItsOverloadUnlessEnforcing(String mode) throws IOException {
        Path policy = write("p.yaml", "mode: " + mode + "\npools: [{name: linux, labels: big, maxLoad: 40}]");
        JsonNode result = Invocation.of("simulate", OVERTAKE, "--policy", policy, "--json")
                .json();

        assertThat(result.at("/summary/maxWait").asDouble()).isZero();
        assertThat(result.get("overload")).hasToString("{\"starts\":3,\"peak\":2.25}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0,1,0", "build,Test,Build", "9.0,10,09"})
    void shouldRunACsvFilesStagesInTurnAndGiveEachBuildsTimeToResult(String stages) throws IOException {
        Path file = write("builds.csv", """
                submit,build,pipeline,job,duration,stage
                0,1,web/main,compile,100,%s
                0,1,web/main,test,50,%s
                0,1,Web/Main,lint,10,%s
                5,1,data/main,compile,25,
                """.formatted((Object[]) stages.split(",")));
        JsonNode result =
                Invocation.of("simulate", file, "--add-agents", "4", "--json").json();

        assertThat(result.at("/summary/builds").asInt()).isEqualTo(2);
        assertThat(result.at("/summary/medianTimeToResult").asDouble()).isEqualTo(87.5);
        assertThat(result.at("/byTeam/web/maxTimeToResult").asInt()).isEqualTo(150);
        assertThat(Invocation.of("simulate", file, "--add-agents", "4").out())
                .containsSubsequence(
                        "Time to result of builds", "1m 28s", "2m 30s", "mean wait", "Time to result by team");
    }

    @Test
    void shouldGiveEachRepositorysFiguresAndTabulateTheLargest() throws IOException {
        Path file = write(
                "organisation.csv",
                "submit,job,duration\n0,acme/backup,10\n0,acme/r299/PR-1,10\n"
                        + IntStream.range(0, 300)
                                .mapToObj(repository -> "0,acme/r" + repository + "/main,10\n")
                                .collect(Collectors.joining()));
        JsonNode result =
                Invocation.of("simulate", file, "--add-agents", "4", "--json").json();

        assertThat(result.at("/byTeam/acme/tasks").asInt()).isEqualTo(302);
        assertThat(result.get("byFolder")).hasSize(300);
        assertThat(result.at("/byFolder/acme~1r299/tasks").asInt()).isEqualTo(2);
        assertThat(Invocation.of("compare", file, "--add-agents", "4").out())
                .containsSubsequence("Time to result by folder (the 25 largest of 300)", "acme/r299", "Tasks by folder")
                .doesNotContain("acme/r298");
    }

    @Test
    void shouldSayWhatAnotherCapWouldBuyInWaitsAndAgentHours() throws IOException {
        Path file = write("s.json", """
                {"clouds": [{"name": "k8s", "labels": "pod", "maxAgents": 1, "startSeconds": 600}],
                 "tasks": [{"id": "a", "label": "pod", "duration": 3000}, {"id": "b", "label": "pod", "duration": 1200}]}
                """);
        JsonNode schedulers = Invocation.of("compare", file, "--max-agents", "2:k8s", "--json")
                .json()
                .get("schedulers");

        assertThat(schedulers.at("/0/summary/maxWait").asInt()).isEqualTo(600);
        assertThat(schedulers.at("/1/name").asText()).isEqualTo("Fairlane, caps unchanged");
        assertThat(schedulers.at("/1/summary/maxWait").asInt()).isEqualTo(4200);
        assertThat(schedulers)
                .allSatisfy(one ->
                        assertThat(one.at("/summary/agentHours").asDouble()).isEqualTo(1.5));
        assertThat(Invocation.of("compare", file, "--report", folder.resolve("r.html"))
                        .out())
                .contains("2 tasks on 0 agents and 1 cloud", "agent-hours");
        assertThat(Invocation.of("simulate", OVERTAKE).out()).doesNotContain("agent-hours");
        assertThat(Invocation.of("compare", file, "--max-agents", "2:ec2").refusal())
                .contains("the clouds are k8s");
        assertThat(Invocation.of("compare", OVERTAKE, "--max-agents", "2").refusal())
                .contains("has no clouds");
    }

    @Test
    void shouldKeepEachJobOnOneAgentUnderStockJenkins() throws IOException {
        String tasks = IntStream.range(0, 60)
                .mapToObj(i -> "{id: t%d, job: j%d, submit: %d, duration: 1}".formatted(i, i % 20, 2 * i))
                .collect(Collectors.joining(","));
        Path file = write(
                "s.yaml", "policy: {mode: off}\nagents: [{name: a}, {name: b}, {name: c}]\ntasks: [" + tasks + "]");
        List<String> agents = Invocation.of("simulate", file, "--json").json().findValuesAsText("agent");

        assertThat(agents.subList(0, 20)).contains("a", "b", "c").isEqualTo(agents.subList(40, 60));
    }

    @Test
    void shouldGiveEachBaselineItsOwnOrder() throws IOException {
        Path file = write("s.yaml", """
                agents: [{name: a, executors: 4, maxLoad: 10}]
                tasks:
                  - {id: running, load: 6, duration: 100, estimate: 100}
                  - {id: wide, job: wide/x, load: 9, duration: 50, estimate: 50, submit: 1}
                  - {id: long, job: long/x, load: 4, duration: 400, estimate: 400, submit: 2, priority: 2}
                  - {id: short, job: short/x, load: 4, duration: 20, estimate: 20, submit: 3}
                  - {id: widest, job: widest/x, load: 10, duration: 60, estimate: 60, submit: 4}
                """);
        Map<String, List<Integer>> waits = new HashMap<>();
        for (JsonNode scheduler :
                Invocation.of("compare", file, "--json").json().get("schedulers")) {
            waits.put(
                    scheduler.get("name").asText(),
                    Stream.of("wide", "long", "short", "widest")
                            .map(team ->
                                    scheduler.at("/byTeam/" + team + "/maxWait").asInt())
                            .toList());
        }

        assertThat(waits)
                .containsEntry("stock Jenkins", List.of(0, 0, 0, 19))
                .containsEntry("first come, first served", List.of(99, 148, 147, 546))
                .containsEntry("strict priority", List.of(401, 0, 449, 468))
                .containsEntry("shortest first", List.of(99, 208, 0, 146))
                .containsEntry("biggest first", List.of(159, 208, 207, 96))
                .containsEntry("EASY backfill", List.of(99, 148, 0, 546))
                .containsKey("FlexPrio");
    }

    /** The reservation is for 3000, and the mean task has taken 1000 s. By its estimate, the late task would break it. */
    @ParameterizedTest
    @CsvSource({"500, 2100, 2100", "500, 2900, 3100", "50, 2990, 2990"})
    void shouldSpendACountedOvertakeOnlyOnAHarmlessOrBriefTask(int usual, int submit, int start) throws IOException {
        Path file = write("s.yaml", """
                agents: [{name: a, executors: 4, maxLoad: 10}]
                tasks:
                  - {id: earlier, job: late, duration: %d}
                  - {id: other, duration: %d}
                  - {id: running, load: 6, duration: 3000, estimate: 3000}
                  - {id: wide, load: 10, duration: 100, submit: 2000}
                  - {id: late, job: late, duration: 5, estimate: 2000, submit: %d}
                """.formatted(usual, 2000 - usual, submit));

        assertThat(Invocation.of("simulate", file, "--json").json().get("runs"))
                .filteredOn(run -> "late".equals(run.get("task").asText()))
                .map(run -> run.get("start").asInt())
                .containsExactly(start);
    }

    @Test
    void shouldComparePoliciesFarmsAndBounds() throws IOException {
        Path other = write("other.yaml", Files.readString(POLICY).replace("agingSeconds: 600", "preemption: priority"));
        JsonNode rows = Invocation.of(
                        "compare",
                        FARM,
                        "--policy",
                        POLICY,
                        "--policy",
                        other,
                        "--add-agents",
                        "2:linux",
                        "--upper-bounds",
                        "0,10%",
                        "--json")
                .json()
                .get("schedulers");

        assertThat(rows.findValuesAsText("name"))
                .startsWith(
                        "no-preemption.yaml",
                        "other.yaml",
                        "no-preemption.yaml, agents unchanged",
                        "no-preemption.yaml, upperBound 0",
                        "no-preemption.yaml, upperBound 10%",
                        "stock Jenkins");
        assertThat(rows.at("/0/summary/meanWait").asDouble())
                .isLessThan(rows.at("/2/summary/meanWait").asDouble());
        assertThat(rows.at("/0/summary/lostToPreemption").asDouble()).isZero();
        assertThat(rows.at("/1/summary/lostToPreemption").asDouble()).isPositive();
        assertThat(Invocation.of("compare", FARM).out())
                .contains(
                        "Time to result by team",
                        "Tasks by team",
                        "Tasks by priority",
                        "1 (urgent)",
                        "Overload under stock Jenkins");
    }

    @Test
    void shouldRemoveAgentsAndSayWhatCanNoLongerRun() {
        assertThat(Invocation.of("simulate", FARM, "--remove-agents", "1:perf").out())
                .contains("on 3 agents", "7 tasks never ran", "no agent labelled perf");
        assertThat(Invocation.of("simulate", FARM, "--remove-agents", "2:perf").refusal())
                .contains("'perf' has 1");
        assertThat(Invocation.of("simulate", FARM, "--add-agents", "2:mac").refusal())
                .contains("none to copy");
        assertThat(Invocation.of("simulate", FARM, "--add-agents", "999999").refusal())
                .contains("100,000 agents");
    }

    @Test
    void shouldGiveACsvFileAgentsByFlag() throws IOException {
        Path csv = write("jobs.csv", "when,took,label\n0,10,linux && big\n0,10,mac\n0,10,mac\n");

        assertThat(Invocation.of("simulate", Invocation.EXAMPLES.resolve("jobs.csv"))
                        .refusal())
                .contains("--add-agents");
        JsonNode result = Invocation.of(
                        "simulate",
                        csv,
                        "--column",
                        "submit=when",
                        "--column",
                        "duration=took",
                        "--add-agents",
                        "1",
                        "--executors",
                        "2",
                        "--json")
                .json();
        assertThat(result.findValuesAsText("start")).containsExactly("0", "0", "10");
    }

    @Test
    void shouldWriteASelfContainedReportInWhichNamesStayText() throws IOException {
        Path file = write("s.yaml", Files.readString(FARM).replace("name: ops", "name: '<script>%s'"));
        Path report = folder.resolve("report.html");

        assertThat(Invocation.of("compare", file, "--report", report).status()).isZero();
        assertThat(Files.readString(report))
                .contains("&#60;script&#62;%s", "\"preempted for hotfix")
                .doesNotContain("<script>%s", "http");
        assertThat(Invocation.of("compare", file, "--report", file).refusal()).contains("overwrite");
        assertThat(Invocation.of("compare", file, "--report", folder.resolve("no/r.html"))
                        .refusal())
                .contains("folder");
    }

    @Test
    void shouldKeepTheReportSmallWhateverTheNames() throws IOException {
        String rows = IntStream.range(0, 13_000)
                .mapToObj(i -> 10 * i + ",5," + "ж".repeat(80) + i + "\n")
                .collect(Collectors.joining());
        Path report = folder.resolve("report.html");
        Invocation.of(
                "simulate", write("big.csv", "submit,duration,job\n" + rows), "--add-agents", "2", "--report", report);

        assertThat(Files.size(report)).isLessThan(5_000_000);
        assertThat(Files.readString(report)).contains("of 13,000 runs are drawn");
    }

    @Test
    void shouldShowProgressOnlyOnceAReplayTakesLongAndThenWipeIt() {
        StringWriter terminal = new StringWriter();
        AtomicLong nanos = new AtomicLong();
        try (Progress progress = new Progress(new PrintWriter(terminal), "x", 9, nanos::get)) {
            progress.accept(1);
            nanos.set(1_000_000_000);
            progress.accept(2);
        }
        assertThat(terminal).hasToString("\rx: 2 of 9 tasks\r" + " ".repeat(15) + "\r");
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }
}

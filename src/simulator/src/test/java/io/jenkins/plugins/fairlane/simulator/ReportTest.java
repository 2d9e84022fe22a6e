package io.jenkins.plugins.fairlane.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a comparison says of a recorded farm, of changes to it, and of what to buy. */
class ReportTest {
    /** Four tasks of ten minutes really ran one after the other. */
    private static final String RECORD = """
start: 2026-03-02 08:00
notes: [Two tasks were left out.]
policy: {mode: observe, resources: [{name: rig, total: 1}]}
agents:
- {name: gone, labels: linux, executors: 3, changes: [{at: 0, executors: 0}]}
- {name: live, labels: linux}
tasks:
- {id: a, job: web/a, label: linux, duration: 600, recorded: {agent: live, submit: 0, start: 0, end: 600}}
- {id: b, job: web/b, label: linux, duration: 600, recorded: {agent: live, submit: 0, start: 600, end: 1200}}
- {id: c, job: ops/c, label: linux, duration: 600, recorded: {agent: live, submit: 0, start: 1200, end: 1800}}
- {id: d, job: ops/d, label: linux, duration: 600, recorded: {agent: live, submit: 0, start: 1800, end: 2400}}
""";

    @TempDir
    Path folder;

    @Test
    void shouldPutWhatHappenedFirstAndSayHowWellTheReplayMatches() throws IOException {
        assertThat(report(RECORD))
                .containsSubsequence(
                        "<td>what really happened<td>25m 00s",
                        "<td>stock Jenkins<td>25m 00s",
                        "4 of 4 tasks wait as long",
                        "Two tasks were left out.",
                        "2 Mar 08:00")
                .doesNotContain("No replay comes close");
        assertThat(report(RECORD.replace("labels: linux}", "labels: linux, executors: 4}")))
                .contains("1 of 4 tasks wait as long", "No replay comes close");
        assertThat(report(RECORD.replace("submit: 0, ", "")))
                .contains("<td>what really happened<td>-*", "<td>stock Jenkins<td>25m 00s*")
                .contains("how long 4 of the 4 tasks waited", "cannot be checked");
        assertThat(Invocation.of("compare", write(RECORD), "--json")
                        .json()
                        .at("/recorded/summary/meanWait")
                        .asInt())
                .isEqualTo(900);
    }

    @Test
    void shouldChartTheFarmAsItIsBesideEachChangeAndCopyALiveAgent() throws IOException {
        Path plain = Files.writeString(
                folder.resolve("plain.yaml"), "buildOrder: oldest\nteams: [{name: web, jobs: web/**, weight: 100}]");
        Path ops = Files.writeString(folder.resolve("ops.yaml"), "rules: [{jobs: ops/**, priority: 1}]");
        Object[] flags = {"--policy", plain, "--policy", ops, "--add-agents", "1:linux"};

        String page = report(RECORD, flags);

        assertThat(page)
                .contains(
                        "1 more agent like live",
                        "against stock Jenkins, which is how the farm runs today",
                        "<td>stock Jenkins<td>25m 00s");
        assertThat(page)
                .as("no line hides another")
                .contains("<polyline")
                .doesNotContainPattern("<polyline[^>]*><polyline");
        assertThat(page.substring(page.indexOf("<b>web</b>")))
                .containsSubsequence(
                        "title=\"stock Jenkins\"",
                        "mean 15m 00s",
                        "title=\"plain.yaml\"",
                        "<b class=loss>+33%",
                        "title=\"ops.yaml\"",
                        "<b class=loss>+133%",
                        "title=\"stock Jenkins, changed farm\"",
                        "<b class=gain>-33%");
    }

    @Test
    void shouldShowAFullFarmAndThePeakOfItsQueueAndNameWhatNeverRan() throws IOException {
        String burst = IntStream.range(0, 199)
                .mapToObj(task -> "{id: t" + task + ", duration: 1}")
                .collect(Collectors.joining(","));
        String page = report(
                "agents: [{name: a, executors: 2, maxLoad: 40}]\ntasks: [" + burst
                        + ", {id: long, submit: 200, duration: 3e7}, {id: longer, submit: 200, duration: 3e7}, {id: stray, label: mac, duration: 1}]");

        assertThat(page).contains("the peak is 198", "<li>stray ", "no agent labelled mac");
        assertThat(page.substring(page.indexOf(">Capacity in use<"), page.indexOf(">Tasks waiting<")))
                .contains(" 502.1,0.0 ", "<span>100%</span><span>50%</span>");
    }

    @Test
    void shouldReplayWhatOneMoreBuysAndTheFarmWithoutItsIdleAgents() throws IOException {
        String out = Invocation.of("compare", write("""
policy: {resources: [{name: rig, total: 1}]}
agents: [{name: big, labels: linux, executors: 4}, {name: spare, labels: arm}, {name: small, labels: arm}, {name: mac}]
tasks:
- {id: a, label: linux, resources: rig, duration: 600}
- {id: b, label: linux, resources: rig, duration: 600}
- {id: c, label: mac, duration: 1}
- {id: d, label: small, duration: 1}
"""), "--advice").out();

        assertThat(out)
                .containsSubsequence(
                        "One more of the resource rig. Its tasks do 100% of all the waiting. Replayed, that saves 10m 00s",
                        "Do without spare. ", "waits stay as they are")
                .doesNotContain("One more agent");
    }

    @Test
    void shouldNotCallAnAgentIdleThatCameLateAndWasBusySince() throws IOException {
        Path file = write("""
agents: [{name: old}, {name: new, offline: [[0, 9900]]}]
tasks: [{id: long, duration: 10000}, {id: late, submit: 9900, duration: 100}]
""");

        assertThat(Invocation.of("compare", file, "--advice").out())
                .contains("no change that was tried gains anything")
                .doesNotContain("Do without");
    }

    @Test
    void shouldTellRowsApartWhoseLongNamesDifferAtTheEnd() throws IOException {
        Path policy = Files.writeString(folder.resolve("very-".repeat(20) + "long.yaml"), "buildOrder: oldest");

        assertThat(report(RECORD, "--policy", policy, "--add-agents", "1"))
                .containsPattern("<td>very-[^<]*long.yaml, changed farm<td>")
                .containsPattern("<td>very-[^<]*long.yaml<td>");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{id: hold, job: deploy, duration: 1000, paused: 900}",
                "{id: hold, job: deploy, duration: 100}, {id: inner, job: deploy, label: b, parent: hold, delay: 100, duration: 900}"
            })
    void shouldReplayAJobThatGivesItsExecutorBackWhileItWaits(String holder) throws IOException {
        Path file = write(
                "agents: [{name: a}, {name: b}]\ntasks: [" + holder.replace("id: hold,", "id: hold, label: a,")
                        + ", {id: next, label: a, submit: 1, duration: 10}, {id: last, label: b, after: hold, duration: 5}]");

        assertThat(Invocation.of("compare", file, "--advice").out())
                .contains(
                        "Let deploy wait outside node. It holds an executor for 15m 00s while it only waits. Replayed, that saves 15m 00s of waiting");
    }

    @Test
    void shouldGiveAnAbortedBuildNoTimeToResult() throws IOException {
        Path file = write(
                "agents: [{name: a}]\ntasks: [{id: done, duration: 10}, {id: stopped, duration: 90, outcome: aborted}]");

        JsonNode summary = Invocation.of("simulate", file, "--json").json().get("summary");

        assertThat(summary.get("tasks").asInt()).isEqualTo(2);
        assertThat(summary.get("builds").asInt()).isEqualTo(1);
        assertThat(summary.get("maxTimeToResult").asInt()).isEqualTo(10);
    }

    @Test
    void shouldPrintNoTablesForAnEmptyScenario() throws IOException {
        Invocation empty = Invocation.of("compare", write("agents: [{name: a}]"));

        assertThat(empty.out()).isEmpty();
        assertThat(empty.err()).contains("there are no tasks in it");
        assertThat(report("agents: [{name: a}]")).contains("0 tasks on 1 agent").doesNotContain("<table");
    }

    @Test
    void shouldRefuseALongYamlFileBeforeParsingAnyOfIt() throws IOException {
        assertThat(Invocation.of("simulate", write("tasks: ]\n" + "- {id: t}\n".repeat(1_900_000)))
                        .refusal())
                .contains("more than 16,000,000 characters");
    }

    @Test
    void shouldFollowRulesByViewBranchAndParameter() throws IOException {
        Path file = write("""
policy:
  rules:
  - {jobs: '**', priorityParameter: PRIO}
  - {view: Releases, priority: 2}
  - {branch: pull request, priority: 4}
  - {view: Missing, priority: 1}
views: [{name: Releases, jobs: [release]}]
agents: [{name: a}]
tasks:
- {id: pr, branch: pull_request, duration: 1}
- {id: main, branch: primary, parameters: {PRIO: soon, OTHER: 1}, duration: 1}
- {id: release, duration: 1}
- {id: chosen, branch: pull_request, parameters: {PRIO: urgent}, duration: 1}
""");

        assertThat(Invocation.of("simulate", file, "--json").json().findValuesAsText("task"))
                .containsExactly("chosen", "release", "main", "pr");
        assertThat(Invocation.of("simulate", file).out()).contains("no view 'Missing'");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "agents: [{name: a, changes: [{at: 9}, {at: 5}]}] | in the order of time",
                "agents: [{name: a, changes: [{executors: 2}]}] | at is missing",
                "tasks: [{id: t, duration: 1, recorded: {agent: x, start: 0, end: 1}}] | an agent that the scenario lacks",
                "tasks: [{id: t, duration: 1, recorded: {agent: x, start: 2, end: 1}}] | in that order of time",
                "tasks: [{id: t, duration: 1, recorded: {agent: x, end: 1}}] | a start, or else a submit",
                "tasks: [{id: t, duration: 1, recorded: {start: 0, end: 1}}, {id: u, duration: 1, after: t}] | has no agent",
                "tasks: [{id: t, duration: 1, limits: {resources: rig}}] | unknown resource 'rig'",
                "tasks: [{id: t, duration: 1, limits: {priority: 1}}] | the keys are resources, maxBuilds",
                "otherPlugins: {order: {rules: [{priority: 1}]}} | otherPlugins",
                "tasks: [{id: t, duration: 1, parameters: 3}] | names with values",
                "policy: {rules: [{priority: 1}]} | jobs is missing"
            })
    void shouldNameWhatIsWrong(String scenario, String cause) throws IOException {
        assertThat(Invocation.of("simulate", write(scenario)).refusal()).contains(cause);
    }

    private String report(String scenario, Object... flags) throws IOException {
        Path report = folder.resolve("report.html");
        assertThat(Invocation.of(Stream.concat(
                                        Stream.of("compare", write(scenario), "--report", report), Stream.of(flags))
                                .toArray())
                        .status())
                .isZero();
        return Files.readString(report);
    }

    private Path write(String scenario) throws IOException {
        return Files.writeString(folder.resolve("s.yaml"), scenario);
    }
}

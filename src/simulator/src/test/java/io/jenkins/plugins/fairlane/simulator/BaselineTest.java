package io.jenkins.plugins.fairlane.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A recorded farm's gains, losses, costs and advice are against what it does today. */
class BaselineTest {
    /** Priority Sorter put web first, although ops had come before it. */
    private static final String SORTED = """
policy: {mode: observe}
otherPlugins:
  order: {fairShare: false, buildOrder: fifo, rules: [{jobs: web/**, priority: 1}]}
agents: [{name: a}]
tasks:
- {id: hold, job: x/hold, duration: 600, recorded: {agent: a, submit: 0, start: 0, end: 600}}
- {id: o1, job: ops/a, submit: 10, duration: 600, recorded: {agent: a, submit: 10, start: 1800, end: 2400}}
- {id: o2, job: ops/b, submit: 20, duration: 600, recorded: {agent: a, submit: 20, start: 2400, end: 3000}}
- {id: w1, job: web/a, submit: 30, duration: 600, recorded: {agent: a, submit: 30, start: 600, end: 1200}}
- {id: w2, job: web/b, submit: 40, duration: 600, recorded: {agent: a, submit: 40, start: 1200, end: 1800}}
""";
    /** Throttle let one of three run at a time, beside idle executors. */
    private static final String THROTTLED = """
policy: {mode: observe}
otherPlugins:
  limits: {resources: [{name: licence, total: 1}], rules: [{jobs: sim/**, resources: licence}]}
agents: [{name: a, labels: linux, executors: 4}]
tasks:
- {id: s1, job: sim/a, label: linux, duration: 600, recorded: {agent: a, submit: 0, start: 0, end: 600}}
- {id: s2, job: sim/b, label: linux, duration: 600, recorded: {agent: a, submit: 0, start: 600, end: 1200}}
- {id: s3, job: sim/c, label: linux, duration: 600, recorded: {agent: a, submit: 0, start: 1200, end: 1800}}
""";
    /** Two hours, in which the Mac is short. */
    private static final String MACS = """
policy: {pools: [{name: macs, labels: mac, pricePerHour: 3}]}
agents: [{name: built-in, executors: 2}, {name: linux-1, labels: linux}, {name: mac-1, labels: mac, executors: 2}]
tasks:
- {id: l, job: web/l, label: linux, duration: 3600, recorded: {agent: linux-1, submit: 0, start: 0, end: 3600}}
- {id: m1, job: ios/a, label: mac, duration: 3600, recorded: {agent: mac-1, submit: 0, start: 0, end: 3600}}
- {id: m2, job: ios/b, label: mac, duration: 3600, recorded: {agent: mac-1, submit: 0, start: 0, end: 3600}}
- {id: m3, job: ios/c, label: mac, duration: 3600, recorded: {agent: mac-1, submit: 0, start: 3600, end: 7200}}
""";

    @TempDir
    Path folder;

    @Test
    void shouldShowATeamAsLosingThatGainsOnlyAgainstStockJenkins() throws IOException {
        JsonNode result = json(SORTED);
        JsonNode saved = row(result, "the saved policy, if enforced");

        assertThat(result.get("baseline").asText()).isEqualTo("Priority Sorter");
        assertThat(row(result, "Priority Sorter").at("/match/close").asInt()).isEqualTo(5);
        assertThat(saved.at("/byTeam/web/meanTimeToResult").asDouble())
                .isLessThan(row(result, "stock Jenkins")
                        .at("/byTeam/web/meanTimeToResult")
                        .asDouble());
        assertThat(saved.at("/byTeam/web/change").asDouble()).isGreaterThan(0.3);
        assertThat(text(SORTED, "--advice"))
                .contains("against Priority Sorter, which is how the farm runs today", "5 of 5 tasks wait as long")
                .contains("saves 59m 40s of waiting: the mean wait goes from 19m 40s")
                .doesNotContain("comes close");
    }

    @Test
    void shouldFollowPrioritySorterWhereverThePolicyIsNotEnforced() throws IOException {
        assertThat(Invocation.of("simulate", write("s.yaml", SORTED), "--json")
                        .json()
                        .findValuesAsText("task"))
                .containsExactly("hold", "w1", "w2", "o1", "o2");
        assertThat(json(SORTED.replaceAll(", recorded: .*", "}"))
                        .get("baseline")
                        .asText())
                .isEqualTo("Priority Sorter");
    }

    @Test
    void shouldLetNothingOfFairlanesCountTodayWhileItObserves() throws IOException {
        String asking = SORTED.replace("{mode: observe}", """
{mode: observe, resources: [{name: rig, total: 0}], pools: [{name: all, labels: a, maxLoad: 1}], bookings: [{labels: a, hours: "* 0-12 * * *"}]}""")
                .replace("id: o1,", "id: o1, priority: 1, label: all, load: 2, resources: rig, maxWaitSeconds: 5,");

        JsonNode result = json(asking);

        assertThat(row(result, "Priority Sorter").at("/match/close").asInt()).isEqualTo(5);
        assertThat(row(result, "stock Jenkins").at("/summary/tasks").asInt()).isEqualTo(5);
        assertThat(row(result, "stock Jenkins").at("/overload/starts").asInt()).isEqualTo(1);
    }

    @Test
    void shouldNameTheRowThatMatchesIfTodaysDoesNot() throws IOException {
        assertThat(text(
                        SORTED.replace("web/**, priority", "x/**, priority"),
                        "--policy",
                        write("then.yaml", "rules: [{jobs: web/**, priority: 1}]")))
                .contains("is close to the replay under then.yaml, and not to that under Priority Sorter")
                .doesNotContain("No replay comes close");
    }

    @Test
    void shouldPromiseNoSavingLargerThanAllRealWaits() throws IOException {
        String quick = THROTTLED
                .replace("start: 600, end: 1200", "start: 5, end: 605")
                .replace("start: 1200, end: 1800", "start: 5, end: 605");

        assertThat(text(quick, "--advice")).contains("No replay comes close", "saves 67% of the waiting");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "buildOrder: oldest",
                "{resources: [{name: licence, total: 1}], rules: [{jobs: sim/**, resources: licence}]}",
                "{resources: [{name: licence, total: 3}], rules: [{jobs: sim/**, resources: licence}]}"
            })
    void shouldHoldAnotherPluginsLimitOnceInEveryRow(String policy) throws IOException {
        JsonNode result = json(THROTTLED, "--policy", write("p.yaml", policy), "--add-agents", "1", "--advice");

        assertThat(result.get("schedulers"))
                .hasSize(10)
                .allSatisfy(
                        row -> assertThat(row.at("/summary/meanWait").asInt()).isEqualTo(600));
        assertThat(result.get("advice").findValuesAsText("change")).containsExactly("One more of the resource licence");
        assertThat(result.at("/advice/0/waitingSaved").asInt()).isEqualTo(1200);
    }

    @Test
    void shouldHoldLimitsForALabelForAJobAndForAStep() throws IOException {
        JsonNode result = json("""
otherPlugins:
  limits:
    resources: [{name: emulator, perAgent: 1}, {name: rig, total: 1}]
    pools: [{name: throttle-big, labels: big, resources: {emulator: 2}}]
    rules: [{jobs: app/**, resources: emulator}, {jobs: deploy/**, maxBuilds: 1}]
policy: {pools: [{name: own, labels: big}], rules: [{jobs: deploy/**, maxBuilds: 2}]}
agents: [{name: a, labels: big, executors: 9}]
tasks:
- {id: a1, job: app/a, duration: 60}
- {id: a2, job: app/b, duration: 60}
- {id: a3, job: app/c, duration: 60}
- {id: d1, job: deploy/a, duration: 70}
- {id: d2, job: deploy/a, duration: 70}
- {id: r1, job: lab/a, duration: 80, limits: {resources: rig}}
- {id: r2, job: lab/b, duration: 80, limits: {resources: rig}}
""");

        for (String name : List.of("Fairlane", "stock Jenkins")) {
            assertThat(row(result, name).get("byTeam").findValuesAsText("maxWait"))
                    .containsExactly("60", "70", "80");
            assertThat(row(result, name).at("/byTeam/app/meanWait").asInt()).isEqualTo(20);
        }
    }

    @Test
    void shouldShowNoGainInARowThatLeavesTasksUnrun() throws IOException {
        Path page = folder.resolve("r.html");
        JsonNode removed = row(json(MACS, "--remove-agents", "1:mac"), "the policy in force, changed farm");

        assertThat(removed.findValues("change")).isEmpty();
        assertThat(removed.has("extraCost")).isFalse();
        assertThat(removed.findValuesAsText("incomplete")).containsOnly("true");
        assertThat(text(MACS, "--remove-agents", "1:mac", "--report", page))
                .containsPattern("changed farm +1h 00m\\* +3 never ran")
                .contains("3 tasks never ran, so it shows no gain");
        assertThat(Files.readString(page))
                .containsSubsequence("<b>ios</b>", "<b class=loss>3 never ran", "<b>web</b>", "not comparable")
                .doesNotContain("class=gain");
    }

    @ParameterizedTest
    @ValueSource(ints = {50, 950})
    void shouldShowNoGainInARowThatLetsATaskBeCancelled(int submitted) throws IOException {
        String farm = """
agents: [{name: a}, {name: b}]
tasks:
- {id: hold, duration: 1000}
- {id: long, submit: %d, duration: 900, cancelAfter: 901}
""".formatted(submitted);

        assertThat(json(farm, "--remove-agents", "1").at("/schedulers/0").findValues("change"))
                .isEmpty();
        assertThat(text(farm, "--remove-agents", "1"))
                .containsPattern("Fairlane +16m 40s\\* +not comparable")
                .contains("Under Fairlane, tasks are cancelled that end in time");
    }

    @Test
    void shouldMarkAGainOverABaselineThatIsIncomplete() throws IOException {
        String farm = """
agents: [{name: a}]
tasks: [{id: one, duration: 600}, {id: two, duration: 600}, {id: three, duration: 900, maxWaitSeconds: 700}]
""";
        JsonNode result = json(farm, "--add-agents", "1", "--advice");

        assertThat(result.at("/schedulers/0/summary/unstarted").asInt()).isZero();
        assertThat(result.at("/schedulers/0/summary/incomplete").asBoolean()).isTrue();
        assertThat(result.at("/advice/0/summary/incomplete").asBoolean()).isTrue();
        assertThat(text(farm, "--add-agents", "1", "--advice")).contains("0%*", "saves 11m 40s* of waiting");
    }

    @Test
    void shouldCopyTheAgentThatWorkWaitsForAndPriceEveryHourOfIt() throws IOException {
        assertThat(text(MACS, "--add-agents", "5", "--advice"))
                .containsPattern("changed farm +1h 00m +-20% +\\+60.00")
                .contains("5 more agents like mac-1", "It costs 12.00 more for these 2h 00m.");
        assertThat(text(MACS.replaceAll(", recorded: .*", "}"), "--add-agents", "5"))
                .contains("like mac-1");
        assertThat(text(MACS.replaceAll("label: \\w+, ", ""), "--add-agents", "5"))
                .contains("like linux-1");
        assertThat(Invocation.of("compare", write("s.yaml", MACS), "--add-agents", "1:built-in")
                        .refusal())
                .contains("only the controller matches");
    }

    @Test
    void shouldShowNoMoneyForAnAgentWithoutAPrice() throws IOException {
        assertThat(text(MACS, "--add-agents", "1:linux")).doesNotContain("cost");
        assertThat(json(MACS, "--add-agents", "1:linux", "--add-agents", "1:mac")
                        .findValues("extraCost"))
                .isEmpty();
    }

    @Test
    void shouldPriceAnAgentBesideACloudThatHasNoPriceAndIsUsedAsBefore() throws IOException {
        String farm = MACS.replace("{pools: [", "{mode: observe, pools: [{name: rented, cloud: k8s}, ") + """
- {id: p, job: web/p, label: pod, duration: 60, recorded: {agent: 'cloud:k8s', submit: 0, start: 0, end: 60}}
clouds: [{name: k8s, labels: pod}]
""";

        assertThat(row(json(farm, "--add-agents", "1:mac"), "the saved policy, if enforced, changed farm")
                        .path("extraCost")
                        .asDouble())
                .isEqualTo(12);
    }

    @Test
    void shouldPriceACloudsAgentsWhileTheyRunAndAnAgentWhileItExists() throws IOException {
        String farm = """
policy: {pools: [{name: rented, cloud: k8s, pricePerHour: 2}, {name: own, labels: a, pricePerHour: 0.5}]}
agents: [{name: a, executors: 2, changes: [{at: 3600, executors: 1}]}]
clouds: [{name: k8s, startSeconds: 900}]
tasks: [{id: t, duration: 7200}]
""";

        assertThat(json(farm, "--remove-agents", "1")
                        .at("/schedulers/0/extraCost")
                        .asDouble())
                .isEqualTo(2 * 2.25 - 0.5 * (2 + 1));
    }

    @Test
    void shouldMarkEveryFigureOfAnIncompletePeriod() throws IOException {
        String partial = MACS + "incomplete: [Monday lacks builds.]";
        Path page = folder.resolve("r.html");

        JsonNode result = json(partial, "--advice");

        assertThat(result.at("/incomplete/0").asText()).isEqualTo("Monday lacks builds.");
        assertThat(result.findValues("summary"))
                .allMatch(summary -> summary.get("incomplete").asBoolean());
        assertThat(text(partial, "--advice", "--add-agents", "1", "--report", page))
                .contains("-20%*", "saves 1h 00m* of", "* Incomplete. Monday lacks builds.");
        assertThat(Files.readString(page))
                .contains("<td>what really happened<td>1h 15m*", "<b class=gain>-25%*", "the peak is 1*");
        assertThat(text(MACS, "--advice", "--add-agents", "1")).doesNotContain("*");
    }

    @Test
    void shouldCountTheWaitsOfTasksThatAreCancelledOrTimeOut() throws IOException {
        String waits = """
agents: [{name: a}]
clouds: [{name: slow, labels: pod, startSeconds: 500}]
tasks:
- {id: hold, job: x/hold, label: a, duration: 1000}
- {id: dropped, job: web/a, build: b, label: a, submit: 1, duration: 900, blocked: 30, cancelAfter: 300}
- {id: next, job: web/a, build: b, label: a, after: dropped, duration: 10}
- {id: late, job: ops/a, label: a, submit: 1, duration: 10, maxWaitSeconds: 200}
- {id: ordered, job: pod/a, label: pod, duration: 10, cancelAfter: 100}
""";

        JsonNode one = row(json(waits), "Fairlane");
        JsonNode four = row(json(waits.replace("{name: a}", "{name: a, executors: 4}")), "Fairlane");

        assertThat(one.at("/byTeam/web/meanWait").asDouble()).isEqualTo((330 + 699) / 2.0);
        assertThat(one.at("/byTeam/ops/maxWait").asInt()).isEqualTo(200);
        assertThat(one.at("/byTeam/pod/maxWait").asInt()).isEqualTo(100);
        assertThat(one.at("/summary/unstarted").asInt()).isEqualTo(3);
        assertThat(one.at("/summary/cancelled").asInt()).isEqualTo(2);
        assertThat(four.at("/byTeam/web/maxTimeToResult").asInt())
                .as("aborted while it runs")
                .isEqualTo(340);
    }

    private static JsonNode row(JsonNode result, String name) {
        return result.get("schedulers").findParents("name").stream()
                .filter(row -> name.equals(row.get("name").asText()))
                .findFirst()
                .orElseThrow();
    }

    private JsonNode json(String scenario, Object... flags) throws IOException {
        return compare(scenario, Stream.concat(Stream.of(flags), Stream.of("--json")))
                .json();
    }

    private String text(String scenario, Object... flags) throws IOException {
        Invocation done = compare(scenario, Stream.of(flags));
        assertThat(done.status()).as(done.err()).isZero();
        return done.out();
    }

    private Invocation compare(String scenario, Stream<Object> flags) throws IOException {
        return Invocation.of(Stream.concat(Stream.of("compare", write("s.yaml", scenario)), flags)
                .toArray());
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }
}

package io.jenkins.plugins.fairlane.engine.pass;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.engine.Bench;
import io.jenkins.plugins.fairlane.engine.Tasks;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import io.jenkins.plugins.fairlane.engine.snapshot.Agent;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Hold;
import io.jenkins.plugins.fairlane.engine.snapshot.LabelMatch;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.Timetable;
import io.jenkins.plugins.fairlane.engine.status.Forecast;
import io.jenkins.plugins.fairlane.engine.status.Stalls;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Two Macs and a Linux agent, of two executors each. */
class HoldsTest {
    private static final Map<String, List<String>> LABELS = Map.of(
            "", List.of("linux", "mac-1", "mac-2"),
            "mac", List.of("mac-1", "mac-2"),
            "!linux", List.of("mac-1", "mac-2"),
            "mac-1", List.of("mac-1"),
            "linux", List.of("linux"),
            "none", List.of());

    private final Policy policy = PolicyReader.read(Map.of(
            "preemption",
            "priority",
            "preemptAfterSeconds",
            0,
            "teams",
            List.of(Map.of("name", "shop"), Map.of("name", "cart", "parent", "shop", "jobs", "cart/**"))));
    private final Tasks tasks = new Tasks(policy);
    private final Memory memory = new Memory();
    private final List<Hold> holds = new ArrayList<>();
    private final List<Running> running = new ArrayList<>();

    @Test
    void shouldPauseATeamWithThoseBelowItFromItsBeginningToItsEnd() {
        hold(Hold.Kind.TEAM, "shop", 60, 3600);
        Task paused = task("cart/test", "", Map.of("priority", 1));
        Task other = task("web/test", "", Map.of());

        assertThat(started(59, paused, other)).containsOnlyKeys(paused, other);
        assertThat(started(60, paused, other)).containsOnlyKeys(other);
        assertThat(reason(60, paused))
                .isEqualTo("waits because ann has paused its team until 2024-01-01 01:00 Z (100%)");
        Fleet fleet = snapshot(60).fleet();
        assertThat(fleet.timetable().nextChange()).isEqualTo(3600);
        assertThat(fleet.at(3599)).isSameAs(fleet);
        assertThat(fleet.at(3600).timetable().holdsInForce()).isEmpty();
        assertThat(started(3600, paused)).containsOnlyKeys(paused);
    }

    @Test
    void shouldPauseAFolderButNoNamesakeInTheSameGroup() {
        hold(Hold.Kind.JOB, "web/app", 0, 100);
        Task namesake = task("web/app-2", "", Map.of());

        assertThat(started(1, task("web/app", "", Map.of()), task("web/app/main", "", Map.of()), namesake))
                .containsOnlyKeys(namesake);
    }

    @Test
    void shouldLetAPausedTaskNeitherPreemptNorReserveNorKeepFreedRoom() {
        run(task("old", "linux", Map.of("priority", 5, "preemptible", true)), "linux");
        Task urgent = task("web/urgent", "linux", Map.of("priority", 1, "exclusive", true));
        Task small = task("small", "linux", Map.of());
        Plan before = Pass.plan(snapshot(1, urgent, small), memory);
        assertThat(before.preemptions()).hasSize(1);
        assertThat(before.starts()).isEmpty();

        hold(Hold.Kind.TEAM, "web", 0, 100);
        Plan after = Pass.plan(snapshot(1, urgent, small), memory);
        assertThat(after.preemptions()).isEmpty();
        assertThat(after.starts()).extracting(Start::task).containsExactly(small);
        memory.preempted(before.preemptions().get(0), 1);
        assertThat(Pass.plan(snapshot(2, urgent), memory).withdrawn()).containsExactly(urgent.id());
    }

    @Test
    void shouldLetARunningBlockOfAPausedTeamEndOneNestedTaskAtATime() {
        hold(Hold.Kind.TEAM, "web", 0, 100);
        Task outer = run(task("web/app", "linux", Map.of()), "linux");
        Task first = nested("web/app", "mac", outer);
        Task second = nested("web/app", "", outer);

        assertThat(started(1, first, second)).containsOnlyKeys(first);
        run(first, "mac-1");
        Task deeper = nested("web/app", "mac", first);
        assertThat(started(2, second, deeper)).containsOnlyKeys(deeper);
    }

    @Test
    void shouldOpenNoWayThroughABlockThatTheHoldDoesNotCover() {
        hold(Hold.Kind.JOB, "web/deploy", 0, 100);
        hold(Hold.Kind.LABEL, "mac", 0, 100);
        Task outer = run(task("web/app", "linux", Map.of()), "linux");

        assertThat(started(1, nested("web/deploy", "linux", outer), nested("web/app", "mac", outer)))
                .isEmpty();
    }

    @Test
    void shouldCloseALabelsAgentsHoweverATaskAsksForThem() {
        hold(Hold.Kind.LABEL, "mac", 60, 100);
        Task any = task("any", "", Map.of("prefer", "mac"));
        Task negated = task("b", "!linux", Map.of());

        assertThat(started(59, negated)).as("a pause looks at no estimate").hasSize(1);
        assertThat(started(60, task("a", "mac", Map.of()), negated, task("c", "mac-1", Map.of()), any))
                .isEqualTo(Map.of(any, "linux"));
        assertThat(reason(60, negated)).startsWith("waits because ann has paused agents that could take it until");
    }

    @Test
    void shouldStartOnlyWhatEndsBeforeADrainAndWhatItsBlocksWaitFor() {
        hold(Hold.Kind.AGENTS, "mac", 600, 1200);
        Task quick = task("quick", "mac", Map.of("estimate", 100));
        Task slow = task("slow", "mac", Map.of("estimate", 700));
        assertThat(started(0, quick, slow)).containsOnlyKeys(quick);
        assertThat(reason(0, slow)).contains("not expected to end before ann drains", "from 2024-01-01 00:10 Z");

        Task outer = run(task("app", "mac", Map.of()), "mac-2");
        Task inner = nested("app", "mac", outer);
        assertThat(started(600, quick, inner, nested("app", "mac", outer))).isEqualTo(Map.of(inner, "mac-2"));
        assertThat(started(1200, slow)).containsOnlyKeys(slow);
    }

    @ParameterizedTest
    @CsvSource({"TEAM, web, 1060", "JOB, web/app, 1060", "LABEL, mac, 1060", "AGENTS, mac-1, 1060", "AGENTS, mac-2, 60"
    })
    void shouldCountMaxWaitSecondsFromTheEndOfAHoldThatKeptTheTask(Hold.Kind kind, String name, double due) {
        hold(kind, name, 10, 1000);
        run(task("one", "mac-1", Map.of()), "mac-1");
        run(task("two", "mac-1", Map.of()), "mac-1");
        Task task = task("web/app", "mac-1", Map.of("maxWaitSeconds", 60));

        assertThat(Pass.plan(snapshot(due / 2, task), memory).timedOut()).isEmpty();
        Plan before = Pass.plan(snapshot(due - 1, task), memory);
        assertThat(before.timedOut()).isEmpty();
        assertThat(before.nextPassAt()).isEqualTo(due);
        assertThat(Pass.plan(snapshot(due, task), memory).timedOut()).hasSize(1);
    }

    @Test
    void shouldExpectAPausedTaskAtTheEndAndCallNoneStuck() {
        hold(Hold.Kind.TEAM, "web", 0, 500);
        Task one = run(task("one", "mac-1", Map.of()), "mac-1");
        Task two = run(task("two", "mac-1", Map.of()), "mac-1");
        Snapshot behindInput = snapshot(1, task("web/app", "mac-1", Map.of()), task("web/odd", "none", Map.of()));
        assertThat(new Stalls(behindInput, Pass.plan(behindInput, memory), Set.of(one.id(), two.id())).all())
                .isEmpty();

        Snapshot idle = snapshot(1, task("web/app", "", Map.of()));
        Stalls stalls = new Stalls(idle, Pass.plan(idle, memory), Set.of());
        assertThat(new Forecast(idle, memory, stalls, Forecast.WORK)
                        .queue()
                        .get(0)
                        .start())
                .isEqualTo(500);
    }

    @Test
    void shouldCallNoTaskStuckWhoseAgentsAreDrained() {
        Task one = run(task("one", "mac-1", Map.of()), "mac-1");
        Task two = run(task("two", "mac-1", Map.of()), "mac-1");
        Task waiting = task("web/app", "mac-1", Map.of());
        Snapshot before = snapshot(1, waiting);
        assertThat(new Stalls(before, Pass.plan(before, memory), Set.of(one.id(), two.id())).all())
                .hasSize(1);

        hold(Hold.Kind.AGENTS, "mac-1", 0, 500);
        Snapshot drained = snapshot(1, waiting);
        assertThat(new Stalls(drained, Pass.plan(drained, memory), Set.of(one.id(), two.id())).all())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "mac, true",
        "(mac)&&arm, true",
        "mac&&!arm, true",
        "!(!mac), true",
        "mac||arm, false",
        "!mac, false",
        "macos, false",
        "arm&&!x&&!mac, false"
    })
    void shouldKnowWhichExpressionsNeedAPausedLabel(String expression, boolean needs) {
        assertThat(hold(Hold.Kind.LABEL, "mac", 0, 1).closesAllOf(expression)).isEqualTo(needs);
    }

    @Test
    void shouldFollowWhatIsRenamedOrMoved() {
        Hold folder = hold(Hold.Kind.TEAM, "web", 0, 1).afterMove("web", "www", List.of("www/a"), policy);
        assertThat(folder.names()).containsExactly("www");
        assertThat(folder.movedJobs()).isEmpty();

        Hold declared = hold(Hold.Kind.TEAM, "shop", 0, 1)
                .afterMove("cart/a", "free", List.of("free"), policy)
                .afterMove("free", "web/b", List.of("web/b"), policy)
                .afterMove("web/c", "web/d", List.of("web/d"), policy);
        assertThat(declared.names()).containsExactly("shop");
        assertThat(declared.movedJobs()).containsExactly("web/b");
        assertThat(declared.pauses(task("web/b", "", Map.of()))).isTrue();
    }

    private Hold hold(Hold.Kind kind, String name, long from, long until) {
        ZonedDateTime zero = Timetable.ANY_MONDAY;
        Hold hold = new Hold(
                holds.size(),
                kind,
                List.of(name),
                Set.of(),
                "100%",
                "ann",
                zero.plusSeconds(from),
                zero.plusSeconds(until),
                null);
        holds.add(hold);
        return hold;
    }

    private Task task(String job, String label, Map<String, ?> options) {
        return tasks.next(job, "", label, null, options);
    }

    private Task nested(String job, String label, Task parent) {
        return tasks.next(job, "inner", label, parent.id(), Map.of());
    }

    private Task run(Task task, String agent) {
        running.add(new Running(task, agent, 0, true, false));
        return task;
    }

    private Map<Task, String> started(double now, Task... waiting) {
        return Pass.plan(snapshot(now, waiting), memory).starts().stream()
                .collect(Collectors.toMap(Start::task, start -> start.host().name()));
    }

    private String reason(double now, Task task) {
        return Pass.plan(snapshot(now, task), memory).waits().get(0).reason().wording();
    }

    private Snapshot snapshot(double now, Task... waiting) {
        List<Agent> agents = LABELS.get("").stream()
                .map(name -> new Agent(name, Set.copyOf(List.of(name, name.split("-")[0])), 2, null, false))
                .toList();
        Map<String, LabelMatch> labels = new HashMap<>();
        LABELS.forEach((label, names) -> labels.put(label, new LabelMatch(names, List.of())));
        Fleet fleet = new Fleet(
                new Timetable(policy, Timetable.ANY_MONDAY, now, List.copyOf(holds)), agents, List.of(), labels);
        return Bench.snapshotOf(now, Phase.NORMAL, fleet, Set.of(), Map.of(), running, List.of(waiting), Map.of());
    }
}

package io.jenkins.plugins.fairlane.engine.pass;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.fairlane.engine.Bench;
import io.jenkins.plugins.fairlane.engine.Tasks;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.policy.Mode;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import io.jenkins.plugins.fairlane.engine.snapshot.Agent;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.LabelMatch;
import io.jenkins.plugins.fairlane.engine.snapshot.LockableLabel;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.status.ExpectedStart;
import io.jenkins.plugins.fairlane.engine.status.Forecast;
import io.jenkins.plugins.fairlane.engine.status.Stall;
import io.jenkins.plugins.fairlane.engine.status.Stalls;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LockableTotalsTest {
    private static final Map<String, ?> BOARD = Map.of("name", "board", "lockableLabel", "arm");

    private final List<Running> running = new ArrayList<>();
    private final List<Task> waiting = new ArrayList<>();
    private Fleet fleet;
    private Tasks tasks;

    @BeforeEach
    void declareBoards() {
        under(Map.of("resources", List.of(BOARD)));
    }

    @Test
    void shouldCountAHoldersBoardOnceWhetherOrNotItHasLockedIt() {
        running.add(new Running(task("holder", 1), "a", 0));
        waiting.addAll(List.of(task("first", 1), task("second", 1)));
        Snapshot before = snapshot(2, 2, Map.of());
        Snapshot after = snapshot(2, 1, Map.of("holder", 1));

        assertThat(starts(after)).containsExactly("first");
        assertThat(after.lockableTotals()).isEqualTo(before.lockableTotals());
    }

    @Test
    void shouldLeaveOutWhatIsReservedOrLockedBeyondWhatABuildHolds() {
        running.add(new Running(task("holder", 1), "a", 0));
        running.add(new Running(task("outsider", 0), "a", 0));
        waiting.addAll(List.of(task("first", 1), task("second", 1)));

        assertThat(starts(snapshot(5, 1, Map.of("holder", 2, "outsider", 1)))).containsExactly("first");
        assertThat(starts(snapshot(5, 1, Map.of("outsider", 1))))
                .as("the free board is the holder's")
                .isEmpty();
    }

    @Test
    void shouldCountABuildAndTheOneThatItsBlockWaitsForAsOne() {
        Task outer = task("upstream", 1);
        running.add(new Running(outer, "a", 0));
        running.add(new Running(tasks.next("downstream", "", "", outer.id(), Map.of("resources", "board")), "a", 0));
        waiting.addAll(List.of(task("first", 1), task("second", 1)));

        assertThat(starts(snapshot(2, 1, Map.of("downstream", 1)))).containsExactly("first");
        assertThat(starts(snapshot(3, 1, Map.of("upstream", 1, "downstream", 1))))
                .containsExactly("first");
    }

    @ParameterizedTest
    @ValueSource(strings = {"reserve", "none", "flexprio"})
    void shouldLetATaskUseTheBoardThatItsBuildHasLockedAlready(String backfill) {
        under(Map.of("resources", List.of(BOARD), "backfill", backfill));
        waiting.addAll(List.of(task("first", 1), task("locker", 1), task("locker", 1), task("last", 1)));
        assertThat(starts(snapshot(1, 0, Map.of("locker", 1)))).containsExactly("locker");

        running.add(new Running(task("holder", 1), "a", 0));
        assertThat(starts(snapshot(1, 0, Map.of("locker", 1))))
                .as("beside a holder that waits for its lock")
                .containsExactly("locker");
        assertThat(starts(snapshot(2, 0, Map.of("locker", 1, "holder", 1))))
                .as("behind a task that waits for the holder")
                .containsExactly("locker");
    }

    @ParameterizedTest
    @ValueSource(strings = {"reserve", "none", "flexprio"})
    void shouldOnlyWaitAtATotalOfZeroAndHoldNobodyBack(String backfill) {
        under(Map.of("resources", List.of(BOARD), "backfill", backfill));
        waiting.addAll(List.of(task("first", 1), task("other", 0)));
        Snapshot snapshot = snapshot(2, 0, Map.of("outsider", 1));
        Plan plan = Pass.plan(snapshot, new Memory());

        assertThat(starts(snapshot)).containsExactly("other");
        assertThat(reason(snapshot).wording())
                .isEqualTo("waits for resource board: it needs 1, and the lockable label arm has 2 of its 2"
                        + " reserved or locked elsewhere");
        assertThat(new Stalls(snapshot, plan, Set.of()).all()).isEmpty();
    }

    @Test
    void shouldCallItHopelessOnlyWithoutThePlugin() {
        waiting.add(task("first", 2));

        assertThat(List.of(snapshot(0, 0, Map.of()), snapshot(1, 1, Map.of()), LockableTotals.addTo(plain(), Map.of())))
                .map(snapshot -> reason(snapshot).wording())
                .containsExactly(
                        "waits for resource board: no lockable resource has the label arm",
                        "waits for resource board: it needs 2, and the lockable label arm has only 1",
                        "waits for resource board: Lockable Resources has yet to be read");
        assertThat(reason(snapshot(0, 0, Map.of())).obstacle().hopeless()).isFalse();
        assertThat(reason(LockableTotals.addTo(plain(), null)).obstacle().hopeless())
                .isTrue();
    }

    @Test
    void shouldTakeAWrittenTotalAsTheMostAndAsAllThatAScenarioKnows() {
        waiting.addAll(List.of(task("first", 1), task("second", 1), task("third", 1)));
        assertThat(starts(plain())).hasSize(3);
        assertThat(fleet.policy().resources().notesOnReplay())
                .singleElement()
                .asString()
                .contains("board has no limit");

        under(Map.of("resources", List.of(Map.of("name", "board", "lockableLabel", "arm", "total", 2))));

        assertThat(starts(plain())).hasSize(2);
        assertThat(starts(snapshot(5, 5, Map.of()))).hasSize(2);
        assertThat(starts(snapshot(5, 1, Map.of()))).hasSize(1);
        assertThat(starts(snapshot(5, 4, Map.of("third", 1)))).containsExactlyInAnyOrder("first", "third");
        assertThat(starts(snapshot(5, 2, Map.of("first", 1, "second", 1, "third", 1))))
                .hasSize(2);
    }

    @Test
    void shouldHoldOnAPoolThatIsEnforcedAlone() {
        under(Map.of(
                "mode", "observe",
                "resources", List.of(BOARD),
                "pools", List.of(Map.of("name", "lab", "labels", "a", "mode", "enforce"))));
        waiting.addAll(List.of(task("first", 1), task("second", 1)));

        assertThat(starts(Rollout.only(Mode.ENFORCE, snapshot(2, 1, Map.of())))).containsExactly("first");
    }

    @Test
    void shouldPlanAgainOnlyWhenTheTotalChanges() {
        running.add(new Running(task("holder", 1), "a", 0));
        waiting.add(task("first", 1));
        CachingPlanner planner = new CachingPlanner();
        Memory memory = new Memory();
        Snapshot plain = plain();
        Plan first = planner.plan(withArm(plain, 2, 1, Map.of()), memory);

        assertThat(planner.plan(withArm(plain, 2, 0, Map.of("holder", 1)), memory))
                .isSameAs(first);
        assertThat(planner.plan(withArm(plain, 2, 1, Map.of("holder", 1)), memory)
                        .starts())
                .hasSize(1);
    }

    @Test
    void shouldExpectAStartWhenTheHolderEnds() {
        running.add(
                new Running(tasks.next("holder", "", "", null, Map.of("resources", "board", "estimate", 60)), "a", 0));
        waiting.add(task("first", 1));
        Snapshot snapshot = snapshot(2, 0, Map.of("holder", 1));
        Stalls stalls = new Stalls(snapshot, Pass.plan(snapshot, new Memory()), Set.of());

        assertThat(new Forecast(snapshot, new Memory(), stalls, Forecast.WORK).queue())
                .extracting(ExpectedStart::start)
                .containsExactly(60.0);
    }

    @Test
    void shouldCallItACycleOnlyIfNoBoardCanComeBack() {
        for (String job : List.of("one", "two")) {
            Task outer = task(job, 1);
            running.add(new Running(outer, "a", 0));
            waiting.add(tasks.next(job, "inner", "", outer.id(), Map.of("resources", "board: 2")));
        }

        assertThat(stalls(snapshot(2, 2, Map.of()))).extracting(Stall::kind).containsOnly(Stall.Kind.CYCLE);
        assertThat(stalls(snapshot(3, 2, Map.of()))).isEmpty();
    }

    @Test
    void shouldRefuseAnExpressionAndALabelThatIsUsedTwice() {
        assertThatThrownBy(() -> under(Map.of("resources", List.of(Map.of("name", "x", "lockableLabel", "a && b")))))
                .hasMessageContaining("not a label expression");
        assertThatThrownBy(() ->
                        under(Map.of("resources", List.of(BOARD, Map.of("name", "x", "lockableLabel", "arm")))))
                .hasMessageContaining("another resource has the same lockableLabel");
    }

    private void under(Map<String, ?> settings) {
        Policy policy = PolicyReader.read(settings);
        tasks = new Tasks(policy);
        fleet = Bench.fleetOf(
                policy,
                List.of(new Agent("a", Set.of("a"), 9, null, false)),
                Map.of("", new LabelMatch(List.of("a"), List.of())));
    }

    private Task task(String job, int boards) {
        return tasks.next(job, "", "", null, Map.of("resources", "board: " + boards));
    }

    private Snapshot plain() {
        return Bench.snapshotOf(0, Phase.NORMAL, fleet, Set.of(), Map.of(), running, waiting, Map.of());
    }

    private Snapshot snapshot(int all, int free, Map<String, Integer> locked) {
        return withArm(plain(), all, free, locked);
    }

    private static Snapshot withArm(Snapshot snapshot, int all, int free, Map<String, Integer> locked) {
        return LockableTotals.addTo(snapshot, Map.of("arm", new LockableLabel(all, free, locked)));
    }

    private static List<String> starts(Snapshot snapshot) {
        return Pass.plan(snapshot, new Memory()).starts().stream()
                .map(start -> start.task().job())
                .toList();
    }

    private static Reason reason(Snapshot snapshot) {
        return Pass.plan(snapshot, new Memory()).waits().get(0).reason();
    }

    private static List<Stall> stalls(Snapshot snapshot) {
        return new Stalls(snapshot, Pass.plan(snapshot, new Memory()), Set.of()).all();
    }
}

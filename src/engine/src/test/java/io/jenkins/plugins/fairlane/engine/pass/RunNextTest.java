package io.jenkins.plugins.fairlane.engine.pass;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.engine.Bench;
import io.jenkins.plugins.fairlane.engine.Tasks;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import io.jenkins.plugins.fairlane.engine.snapshot.Agent;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.LabelMatch;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.engine.snapshot.Promotion;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Run next means next. */
class RunNextTest {
    private Policy policy;
    private Tasks tasks;
    private final List<Running> running = new ArrayList<>();
    private final List<Task> queue = new ArrayList<>();
    private final Memory memory = new Memory();
    private double now = 1;

    @ParameterizedTest
    @ValueSource(strings = {"reserve", "flexprio", "none"})
    void shouldLetNothingOvertakeOnAnyOfItsAgents(String backfill) {
        use(Map.of("backfill", backfill, "pools", List.of(Map.of("name", "all", "labels", "a b", "maxLoad", 10))));
        List.of("a", "b")
                .forEach(agent ->
                        running.add(new Running(task("busy", Map.of("load", 5, "estimate", 1000)), agent, 0)));
        Task heavy = task("heavy", Map.of("load", 10, "priority", 5));
        Task light = task("light", Map.of("priority", 1, "estimate", 1));

        assertThat(startsOf(heavy, light)).containsExactly("light");
        assertThat(startsOf(promoted(heavy, 1, false), light)).isEmpty();
        running.remove(1);
        assertThat(startsOf(promoted(heavy, 1, false), light)).containsExactly("heavy", "light");
    }

    @Test
    void shouldKeepTheOrderOfTheClicksWhateverTheShares() {
        use(Map.of());
        running.add(new Running(task("web/busy", Map.of()), "a", 0));

        assertThat(startsOf(
                        promoted(task("data/last", Map.of()), 3, false),
                        task("ops/urgent", Map.of("priority", 1)),
                        promoted(task("web/second", Map.of()), 2, false),
                        promoted(task("web/first", Map.of("priority", 5)), 1, false)))
                .containsExactly("web/first", "web/second", "data/last", "ops/urgent");
    }

    @Test
    void shouldMoveATaskOnlyWithinItsTeamsTurns() {
        use(Map.of());
        running.add(new Running(task("web/busy", Map.of()), "a", 0));

        Task mine = task("web/mine", Map.of("priority", 5));
        queue(
                task("web/high", Map.of("priority", 2)),
                mine,
                task("data/high", Map.of("priority", 2)),
                task("ops/urgent", Map.of("priority", 1)),
                task("ops/normal", Map.of()));
        press(mine, 1);

        assertThat(starts()).containsExactly("ops/urgent", "data/high", "web/mine", "ops/normal", "web/high");
    }

    @Test
    void shouldGiveEachTurnOnceAndTakeItBackOnUndo() {
        use(Map.of());
        Task first = task("web/first", Map.of("priority", 5));
        Task second = task("web/second", Map.of("priority", 5));
        List<Task> before =
                List.of(task("web/high", Map.of("priority", 2)), task("web/low", Map.of("priority", 4)), first, second);
        queue(before.toArray(Task[]::new));

        press(first, 1);
        assertThat(priorities()).containsExactly(4, 5, 2, 5);
        press(second, 2);
        assertThat(priorities()).containsExactly(5, 5, 2, 4);
        change(first, null);
        assertThat(priorities()).containsExactly(4, 5, 5, 2);
        change(second, null);
        assertThat(queue).isEqualTo(before);

        press(first, 3);
        queue.removeIf(task -> task.id().equals(first.id()));
        press(second, 4);
        assertThat(priorities()).as("once the high turn is used").containsExactly(5, 5, 4);
    }

    @Test
    void shouldTakeNoTurnFromAnotherTeamOrLabelOrFromATaskThatCannotStart() {
        use(Map.of("pools", List.of(Map.of("name", "all", "labels", "a b", "maxLoad", 10))));
        Task mine = task("web/mine", Map.of("priority", 5));
        queue(
                task("data/high", Map.of("priority", 2)),
                tasks.next("web/elsewhere", "", "b", null, Map.of("priority", 2)),
                task("web/impossible", Map.of("priority", 2, "load", 11)),
                mine);
        press(mine, 1);

        assertThat(priorities()).containsExactly(2, 2, 2, 5);
    }

    @Test
    void shouldTradeWhileTheWholeTeamIsAtItsCap() {
        use(Map.of("teams", List.of(Map.of("name", "web", "jobs", "web/**", "maxExecutors", 1))));
        running.add(new Running(task("web/busy", Map.of()), "a", 0));
        Task mine = task("web/mine", Map.of("priority", 5));
        queue(task("web/high", Map.of("priority", 2)), mine);
        press(mine, 1);
        running.clear();

        assertThat(starts()).containsExactly("web/mine");
    }

    @Test
    void shouldKeepNoTurnWithoutARequestAndReturnItWhenTheTaskIsPromotedForAll() {
        use(Map.of());
        Task high = task("web/high", Map.of("priority", 2));
        Task mine = task("web/mine", Map.of("priority", 5));
        queue(high, mine);
        press(mine, 1);
        change(mine, new Promotion(2, false));
        assertThat(queue).containsExactly(high, promoted(mine, 2, false));

        press(mine, 3);
        queue.remove(0);
        change(mine, null);
        assertThat(queue).containsExactly(mine);
    }

    @Test
    void shouldTradeAgedPrioritiesAndGoOnAging() {
        use(Map.of("agingSeconds", 100));
        now = 1000;
        Task mine = task("web/mine", Map.of("priority", 5));
        mine = mine.submittedAt(now, mine.build());
        queue(task("web/old", Map.of()), mine);
        press(mine, 1);
        assertThat(priorities()).containsExactly(5, 1);

        now = 1400;
        assertThat(priorities()).containsExactly(1, 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"reserve", "flexprio", "none"})
    void shouldPassATeammatesTaskForWhichItWasHeldBackButNoOtherTeams(String backfill) {
        use(Map.of(
                "backfill",
                backfill,
                "upperBound",
                0,
                "pools",
                List.of(Map.of("name", "all", "labels", "a b", "maxLoad", 10))));
        running.add(new Running(task("busy", Map.of("load", 5, "estimate", 100)), "a", 0));
        running.add(new Running(task("busy", Map.of("load", 10, "estimate", 9000)), "b", 0));
        Task ours = task("web/heavy", Map.of("load", 10));
        Task light = task("web/light", Map.of("estimate", 5000));
        queue(ours, light);
        assertThat(starts()).isEmpty();
        press(light, 1);
        assertThat(starts()).containsExactly("web/light");

        Task later = task("data/light", Map.of("estimate", 5000));
        queue(ours, later);
        press(later, 2);
        assertThat(starts()).isEmpty();
    }

    private void queue(Task... waiting) {
        queue.clear();
        queue.addAll(List.of(waiting));
    }

    /** As a team's lead. */
    private void press(Task task, long order) {
        change(task, new Promotion(order, true));
    }

    private void change(Task task, Promotion wanted) {
        for (Task changed : new Promotions(snapshot()).change(queue, task.id(), wanted)) {
            queue.replaceAll(other -> other.id().equals(changed.id()) ? changed : other);
        }
    }

    private List<Integer> priorities() {
        return queue.stream().map(task -> task.priorityAt(now, policy)).toList();
    }

    private void use(Map<String, ?> settings) {
        policy = PolicyReader.read(settings);
        tasks = new Tasks(policy);
    }

    private Task task(String job, Map<String, ?> options) {
        return tasks.next(job, "", "", null, options);
    }

    private static Task promoted(Task task, long order, boolean withinTeam) {
        return task.with(new Promotion(order, withinTeam));
    }

    private List<String> startsOf(Task... waiting) {
        queue(waiting);
        return jobs(Pass.plan(snapshot(), new Memory()));
    }

    private List<String> starts() {
        Plan plan = Pass.plan(snapshot(), memory);
        memory.adopt(plan);
        return jobs(plan);
    }

    private static List<String> jobs(Plan plan) {
        return plan.starts().stream().map(start -> start.task().job()).toList();
    }

    private Snapshot snapshot() {
        Fleet fleet = Bench.fleetOf(
                policy,
                Stream.of("a", "b")
                        .map(name -> new Agent(name, Set.of(name), 4, null, false))
                        .toList(),
                Map.of("", new LabelMatch(List.of("a", "b"), List.of()), "b", new LabelMatch(List.of("b"), List.of())));
        return Bench.snapshotOf(now, Phase.NORMAL, fleet, Set.of(), Map.of(), running, List.copyOf(queue), Map.of());
    }
}

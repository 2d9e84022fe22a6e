package io.jenkins.plugins.fairlane.engine.pass;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.engine.Bench;
import io.jenkins.plugins.fairlane.engine.Tasks;
import io.jenkins.plugins.fairlane.engine.history.Memory;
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

    @ParameterizedTest
    @ValueSource(strings = {"reserve", "flexprio", "none"})
    void shouldLetNothingOvertakeOnAnyOfItsAgents(String backfill) {
        use(Map.of("backfill", backfill, "pools", List.of(Map.of("name", "all", "labels", "a b", "maxLoad", 10))));
        List.of("a", "b")
                .forEach(agent ->
                        running.add(new Running(task("busy", Map.of("load", 5, "estimate", 1000)), agent, 0)));
        Task heavy = task("heavy", Map.of("load", 10, "priority", 5));
        Task light = task("light", Map.of("priority", 1, "estimate", 1));

        assertThat(starts(heavy, light)).containsExactly("light");
        assertThat(starts(promoted(heavy, 1, false), light)).isEmpty();
        running.remove(1);
        assertThat(starts(promoted(heavy, 1, false), light)).containsExactly("heavy", "light");
    }

    @Test
    void shouldKeepTheOrderOfTheClicksWhateverTheShares() {
        use(Map.of());
        running.add(new Running(task("web/busy", Map.of()), "a", 0));

        assertThat(starts(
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

        assertThat(starts(
                        task("web/high", Map.of("priority", 2)),
                        promoted(task("web/mine", Map.of("priority", 5)), 1, true),
                        task("data/high", Map.of("priority", 2)),
                        task("ops/urgent", Map.of("priority", 1)),
                        task("ops/normal", Map.of())))
                .containsExactly("ops/urgent", "data/high", "web/mine", "web/high", "ops/normal");
    }

    private void use(Map<String, ?> settings) {
        policy = PolicyReader.read(settings);
        tasks = new Tasks(policy);
    }

    private Task task(String job, Map<String, ?> options) {
        return tasks.next(job, "", "", null, options);
    }

    private static Task promoted(Task task, long order, boolean withinTeam) {
        return new Task(
                task.id(),
                task.sequence(),
                task.job(),
                "",
                task.build(),
                "",
                0,
                null,
                1,
                task.spec(),
                0,
                new Promotion(order, withinTeam));
    }

    private List<String> starts(Task... waiting) {
        Fleet fleet = Bench.fleetOf(
                policy,
                Stream.of("a", "b")
                        .map(name -> new Agent(name, Set.of(name), 4, null, false))
                        .toList(),
                Map.of("", new LabelMatch(List.of("a", "b"), List.of())));
        Snapshot snapshot =
                Bench.snapshotOf(1, Phase.NORMAL, fleet, Set.of(), Map.of(), running, List.of(waiting), Map.of());
        return Pass.plan(snapshot, new Memory()).starts().stream()
                .map(start -> start.task().job())
                .toList();
    }
}

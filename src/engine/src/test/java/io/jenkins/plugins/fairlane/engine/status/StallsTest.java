package io.jenkins.plugins.fairlane.engine.status;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.engine.Bench;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.pass.Pass;
import io.jenkins.plugins.fairlane.engine.replay.ReplayInput;
import io.jenkins.plugins.fairlane.engine.replay.TaskScript;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioReader;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class StallsTest {
    private final Bench bench = new Bench();
    private final Task onA = bench.task("one", "", Map.of());
    private final Task onB = bench.task("two", "", Map.of());
    private final Task bystander = bench.task("bystander", "", Map.of());

    @Test
    void shouldTellACycleFromTheTasksBehindIt() {
        List<Stall> stalls = stalls(Set.of(), bystander, bench.nestedIn(onA), bench.nestedIn(onB));

        assertThat(stalls).extracting(Stall::kind).containsExactly(Stall.Kind.CYCLE, Stall.Kind.BEHIND_CYCLE);
        assertThat(stalls.get(0).holders()).containsExactly(onA, onB);
        assertThat(stalls.get(1).waiting()).containsExactly(bystander);
    }

    @Test
    void shouldSeeNoStallWhileOneHolderCanStillEnd() {
        assertThat(stalls(Set.of(), bystander, bench.nestedIn(onA))).isEmpty();
        assertThat(stalls(Set.of(onA.id()), bystander)).isEmpty();
    }

    @Test
    void shouldNotCallItACycleIfAHolderWaitsForSomethingElse() {
        List<Stall> stalls = stalls(Set.of(onB.id()), bystander, bench.nestedIn(onA));

        assertThat(stalls).extracting(Stall::kind).containsExactly(Stall.Kind.HOLDERS_WAIT);
        assertThat(stalls.get(0).waiting()).hasSize(2);
    }

    @Test
    void shouldNameBlocksThatWaitForEachOthersResources() {
        ReplayInput input = ReplayInput.of(ScenarioReader.read(Map.of(
                "policy",
                        Map.of("resources", List.of(Map.of("name", "x", "total", 1), Map.of("name", "y", "total", 1))),
                "agents", List.of(Map.of("name", "a", "executors", 9)),
                "tasks",
                        List.of(
                                Map.of("id", "has-x", "duration", 0, "resources", "x"),
                                Map.of("id", "has-y", "duration", 0, "resources", "y"),
                                Map.of("id", "wants-y", "duration", 1, "resources", "y", "parent", "has-x"),
                                Map.of("id", "wants-x", "duration", 1, "resources", "x", "parent", "has-y")))));
        List<Task> tasks = input.scripts().stream().map(TaskScript::task).toList();
        Snapshot snapshot = Bench.snapshotOf(
                0,
                Phase.NORMAL,
                input.start().fleet(),
                Set.of(),
                Map.of(),
                tasks.subList(0, 2).stream()
                        .map(task -> new Running(task, "a", 0))
                        .toList(),
                tasks.subList(2, 4),
                Map.of());

        Stall stall = new Stalls(snapshot, Pass.plan(snapshot, new Memory()), Set.of()).of(tasks.get(2));

        assertThat(stall.wording()).contains("is in a cycle", "resource y is held by");
        assertThat(stall.holders()).containsExactly(tasks.get(1));
    }

    private List<Stall> stalls(Set<String> paused, Task... waiting) {
        Snapshot snapshot =
                bench.snapshot(0, Phase.NORMAL, List.of(new Running(onA, "a", 0), new Running(onB, "b", 0)), waiting);
        return new Stalls(snapshot, Pass.plan(snapshot, new Memory()), paused).all();
    }
}

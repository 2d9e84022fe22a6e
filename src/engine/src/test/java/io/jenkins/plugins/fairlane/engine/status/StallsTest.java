package io.jenkins.plugins.fairlane.engine.status;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.engine.Bench;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.pass.Pass;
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

    private List<Stall> stalls(Set<String> paused, Task... waiting) {
        Snapshot snapshot =
                bench.snapshot(0, Phase.NORMAL, List.of(new Running(onA, "a", 0), new Running(onB, "b", 0)), waiting);
        return new Stalls(snapshot, Pass.plan(snapshot, new Memory()), paused).all();
    }
}

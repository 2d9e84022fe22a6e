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
import org.junit.jupiter.api.Test;

class ComparisonTest {
    private final Bench bench = new Bench();
    private final Task urgent = bench.task("urgent", "", Map.of("priority", 1));
    private final Task plain = bench.task("plain", "", Map.of());
    private final Task low = bench.task("low", "", Map.of("priority", 4));
    private final Snapshot snapshot = bench.snapshot(0, Phase.NORMAL, List.of(), urgent, plain, low);
    private final Comparison comparison = new Comparison(snapshot, Pass.plan(snapshot, new Memory()));

    @Test
    void shouldTellTheSameStartFromAnotherAgentAndFromATaskThatWouldHaveWaited() {
        assertThat(comparison.with(new Running(urgent, "a", 0))).isEmpty();
        assertThat(comparison.with(new Running(plain, "a", 0)))
                .contains(new Comparison.Difference("Fairlane would have chosen b", null));
        assertThat(comparison.with(new Running(low, "b", 0)))
                .contains(new Comparison.Difference("under Fairlane it waits for an executor on an agent", plain));
    }

    @Test
    void shouldHaveNoOpinionOnATaskThatItsPlanNeverSaw() {
        Task stranger = bench.task("stranger", "", Map.of());

        assertThat(List.of(urgent, low, stranger))
                .filteredOn(comparison::covers)
                .containsExactly(urgent, low);
        assertThat(comparison.with(new Running(stranger, "a", 0))).isEmpty();
    }
}

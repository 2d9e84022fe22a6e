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

class PriorityStatusTest {
    private final Bench bench = new Bench();

    @Test
    void shouldSayThatAJobsOwnPriorityHasLapsed() {
        Task other = bench.task("calm/app", "", Map.of());
        Task claimant = bench.task("noisy/app", "", Map.of("priority", "urgent"));

        assertThat(PriorityStatus.ofWaiting(bench.snapshot(3599, Phase.NORMAL, List.of(), other, claimant)))
                .containsEntry(claimant.id(), new PriorityStatus(1, "withFairlane"));
        assertThat(PriorityStatus.ofWaiting(bench.snapshot(3600, Phase.NORMAL, List.of(), other, claimant)))
                .containsEntry(
                        claimant.id(),
                        new PriorityStatus(3, "withFairlane, lowered from 1 while another team has waited an hour"));
    }

    @Test
    void shouldSayThatAnAwaitedTaskHasInheritedOne() {
        Task outer = bench.task("pr", "", Map.of());
        Task inner = bench.nestedIn(outer);
        Task release = bench.task("release", "", Map.of("priority", "high"));

        assertThat(PriorityStatus.ofWaiting(
                        bench.snapshot(1, Phase.NORMAL, List.of(new Running(outer, "a", 0)), inner, release)))
                .containsEntry(
                        inner.id(),
                        new PriorityStatus(
                                2, "the default, raised from 3 for a task that waits for its outer block's agent"));
    }

    @Test
    void shouldTellOnlyABetterPriorityThatAnAwaitedTaskWentFirst() {
        Task outer = bench.task("pr", "", Map.of());
        Task release = bench.task("release", "", Map.of("priority", "high"));
        Task equal = bench.task("equal", "", Map.of());
        List<Running> running = List.of(new Running(outer, "a", 0), new Running(bench.nestedIn(outer), "b", 5));
        Snapshot snapshot = bench.snapshot(6, Phase.NORMAL, running, release, equal);

        Reasons reasons = new Reasons(snapshot, Pass.plan(snapshot, new Memory()));

        assertThat(List.of(release, equal))
                .filteredOn(task -> reasons.of(task).wording().contains("a nested task of worse priority went first"))
                .containsExactly(release);
    }
}

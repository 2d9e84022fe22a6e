package io.jenkins.plugins.fairlane.engine.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.engine.Bench;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MemoryTest {
    private final Bench bench = new Bench();
    private final Memory memory = new Memory();

    @Test
    void shouldRestoreWhatItSaved() {
        Task task = succeed("web/app", "test", 100);
        succeed("data/etl", "", 300);

        Memory restored = Memory.restore(memory.save());

        assertThat(restored.save()).isEqualTo(memory.save());
        assertThat(restored.jobs().estimate(task))
                .isNotNull()
                .isEqualTo(memory.jobs().estimate(task));
        assertThat(restored.jobs().warmAgent(task)).isEqualTo("a");
        assertThat(restored.agent("a").averageSeconds(restored.jobs().meanSeconds()))
                .isEqualTo(200);
    }

    @Test
    void shouldKeepWhatWasFrozenAsItWasWhileItGoesOnLearning() {
        succeed("web/app", "test", 100);
        succeed("data/etl", "", 300);
        SavedMemory before = memory.save();

        Supplier<SavedMemory> frozen = memory.freeze();
        succeed("web/app", "test", 700);
        succeed("ops/new", "", 5);
        memory.jobs().remove("data/etl");
        memory.renameAgent("a", "b");

        assertThat(frozen.get()).isEqualTo(before).isNotEqualTo(memory.save());
    }

    @Test
    void shouldDropWhatWasBuiltLongestAgoBeyondItsCaps() {
        Task oldest = succeed("oldest/job", "", 10);
        IntStream.range(0, JobHistory.MOST_BLOCKS).forEach(job -> succeed("team" + job % 99 + "/" + job, "", 10));

        SavedMemory saved = memory.save();

        assertThat(memory.jobs().of(oldest)).isNull();
        assertThat(saved.jobs()).hasSize(JobHistory.MOST_BLOCKS);
        assertThat(saved.agents().get("a").samples()).hasSize(AgentHistory.MOST_SAMPLES);
        assertThat(saved.agents().get("a").useByTeam()).hasSize(RecentUse.MOST_ACCOUNTS);
    }

    @Test
    void shouldCapTheBlocksOfOneJob() {
        IntStream.rangeClosed(0, JobHistory.MOST_BLOCKS_PER_JOB).forEach(block -> succeed("job", "b" + block, 10));

        assertThat(memory.save().jobs().get(0).blocks())
                .hasSize(JobHistory.MOST_BLOCKS_PER_JOB)
                .noneMatch(block -> block.name().equals("b0"));
    }

    @Test
    void shouldForgetWhatNoLongerExists() {
        succeed("gone", "", 10);
        succeed("kept", "", 10);

        memory.jobs().remove("gone");

        assertThat(memory.save().jobs()).extracting(SavedMemory.Job::name).containsExactly("kept");
        assertThat(memory.save().agents().get("a").samples()).hasSize(1);

        memory.retainAgents(name -> false);

        assertThat(memory.save().agents()).isEmpty();
    }

    @Test
    void shouldCountAnAgentsFailuresAfreshOnceItsRestIsEnded() {
        Stream.of("one", "two", "three").forEach(this::fail);
        assertThat(memory.agent("a").health().broken()).isTrue();

        memory.endRest("a");
        fail("four");

        assertThat(memory.agent("a").health().failedJobs()).containsExactly("four");
    }

    @Test
    void shouldCountStoredFailuresOfSiblingsAsOne() {
        SavedMemory.Agent agent =
                new SavedMemory.Agent(null, List.of(), 0, Map.of(), List.of("app/PR-1", "app/PR-2", "app/main"), 0);
        SavedMemory saved = new SavedMemory(
                List.of(),
                new SavedMemory.Mean(0, 0),
                Map.of("a", agent),
                Map.of(),
                0,
                Map.of(),
                Map.of(),
                Map.of(),
                Map.of(),
                Map.of(),
                Map.of());

        assertThat(Memory.restore(saved).agent("a").health().broken()).isFalse();
    }

    private void fail(String job) {
        memory.ended(new Running(bench.task(job, "", Map.of()), "a", 0), bench.host("a"), Outcome.FAILED, 1);
    }

    private Task succeed(String job, String block, double seconds) {
        Task task = bench.task(job, block, Map.of());
        memory.ended(new Running(task, "a", 1000 - seconds), bench.host("a"), Outcome.DONE, 1000);
        return task;
    }
}

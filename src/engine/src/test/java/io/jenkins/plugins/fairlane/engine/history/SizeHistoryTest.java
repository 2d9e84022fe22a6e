package io.jenkins.plugins.fairlane.engine.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.engine.Bench;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SizeHistoryTest {
    private final Bench bench = new Bench();
    private Memory memory = new Memory();

    @Test
    void shouldBookTheLargestOfTheLatestEightRunsWithAMarginOnMemory() {
        ran("app", 4, 5000, Outcome.DONE);
        IntStream.range(0, 7).forEach(run -> ran("app", 2, 1000, Outcome.DONE));
        assertThat(needs("app").size()).isEqualTo(new Size(4, 6000));

        ran("app", 1, 500, Outcome.DONE);
        assertThat(needs("app").size()).isEqualTo(new Size(2, 1200));
    }

    @ParameterizedTest
    @EnumSource(names = {"FAILED", "ABORTED", "PREEMPTED", "LOST"})
    void shouldOnlyRaiseByARunThatStoppedEarly(Outcome outcome) {
        ran("app", 2, 1000, Outcome.DONE);
        IntStream.range(0, 20).forEach(run -> ran("app", 1, 100, outcome));
        assertThat(needs("app").size()).isEqualTo(new Size(2, 1200));

        ran("app", 1, 2000, outcome);
        assertThat(needs("app").size()).isEqualTo(new Size(2, 2400));
    }

    @Test
    void shouldLearnFromAFirstRunThatFailedButNotFromOneThatWasStopped() {
        ran("failed", 1, 1000, Outcome.FAILED);
        ran("aborted", 1, 1000, Outcome.ABORTED);

        assertThat(needs("failed").size()).isEqualTo(new Size(1, 1200));
        assertThat(needs("aborted")).isEqualTo(Needs.UNKNOWN);
    }

    @Test
    void shouldRaiseTheBookingAfterEachKillEvenIfLessWasSeen() {
        ran("app", 1, 1000, Outcome.DONE);
        ran("app", 1, 300, Outcome.KILLED);
        assertThat(needs("app").size().memoryMb()).isEqualTo(1440);

        ran("app", 1, 5000, Outcome.KILLED);
        assertThat(needs("app").size().memoryMb()).isEqualTo(6000);

        IntStream.range(0, 200).forEach(run -> ran("app", 1, 300, Outcome.KILLED));
        assertThat(needs("app").size().memoryMb()).isEqualTo(Keys.LARGEST_COUNT);
    }

    @Test
    void shouldKnowNothingOfABlockThatMeasuresNextToNothing() {
        ran("docker", 0.01, 40, Outcome.DONE);
        ran("small", 1, 40, Outcome.DONE);
        ran("asleep", 0, 1000, Outcome.DONE);

        assertThat(needs("docker")).isEqualTo(Needs.UNKNOWN);
        assertThat(needs("small").size()).isEqualTo(new Size(1, 48));
        assertThat(needs("asleep").orElse(new Size(4, 4000))).isEqualTo(new Size(0.001, 1200));
    }

    @Test
    void shouldStartANewBranchFromItsSiblingsHoweverManyPullRequestsHaveRunSince() {
        ran("app/main", 2, 5000, Outcome.DONE);
        IntStream.range(0, 30).forEach(number -> ran("app/PR-" + number, 1, 100, Outcome.DONE));
        ran("folder/one", 2, 5000, Outcome.DONE);

        assertThat(List.of("app/main", "app/feature", "app/PR-99"))
                .allMatch(job -> needs(job).size().equals(new Size(2, 6000)));
        assertThat(needs("app/PR-1").size()).isEqualTo(new Size(1, 120));
        assertThat(needs("folder/another")).as("no branch").isEqualTo(Needs.UNKNOWN);
    }

    @Test
    void shouldKeepItsSiblingsFiguresWhenABranchsFirstRunFailsAtOnce() {
        ran("app/main", 2, 5000, Outcome.DONE);
        ran("app/feature", 1, 100, Outcome.FAILED);

        assertThat(needs("app/feature").size()).isEqualTo(new Size(2, 6000));
    }

    @Test
    void shouldLetPullRequestsRaiseAGuessAndNeverLowerIt() {
        ran("app/PR-1", 1, 5000, Outcome.DONE);

        assertThat(needs("app/main").orElse(new Size(4, 2000))).isEqualTo(new Size(4, 6000));
        assertThat(needs("app/PR-2").orElse(new Size(0.5, 16_000))).isEqualTo(new Size(1, 16_000));
    }

    @Test
    void shouldNeverLowerAFigureOrAGuessByARunThatWasSeenInPart() {
        Size guess = new Size(4, 4000);
        ranInPart("docker/main", 100);
        assertThat(needs("docker/main").orElse(guess)).isEqualTo(guess);
        ranInPart("docker/main", 5000);
        assertThat(needs("docker/feature").orElse(guess)).isEqualTo(new Size(4, 6000));

        ran("app", 1, 1000, Outcome.DONE);
        IntStream.range(0, 20).forEach(run -> ranInPart("app", 100));
        assertThat(needs("app").orElse(guess)).isEqualTo(new Size(1, 1200));
        ranInPart("app", 2000);
        assertThat(needs("app").orElse(guess)).isEqualTo(new Size(1, 2400));
    }

    @Test
    void shouldLetEachStatedFigureWin() {
        ran("app", 2, 5000, Outcome.DONE);

        assertThat(memory.jobs()
                        .sizes()
                        .needsOf(bench.task("app", "", Map.of("memoryMb", 100)))
                        .size())
                .isEqualTo(new Size(2, 100));
    }

    @Test
    void shouldKeepItsFiguresThroughASaveAndARenameAndDropADeletedJobs() {
        ran("app/main", 2.5, 5000, Outcome.DONE);
        ran("gone", 1, 1000, Outcome.DONE);

        memory = Memory.restore(memory.freeze().get());
        memory.jobs().rename("app/main", "web/main");
        memory.jobs().remove("gone");

        assertThat(List.of("web/main", "web/feature"))
                .allMatch(job -> needs(job).size().equals(new Size(2.5, 6000)));
        assertThat(List.of("app/main", "gone")).allMatch(job -> needs(job).equals(Needs.UNKNOWN));
    }

    @Test
    void shouldDropWhatWasBuiltLongestAgoBeyondItsCap() {
        IntStream.rangeClosed(0, JobHistory.MOST_BLOCKS)
                .forEach(number -> ran("job" + number, 1, 1000, Outcome.FAILED));

        assertThat(needs("job0")).isEqualTo(Needs.UNKNOWN);
        assertThat(needs("job1").size()).isEqualTo(new Size(1, 1200));
    }

    private void ran(String job, double cpus, int memoryMb, Outcome outcome) {
        Running run = new Running(bench.task(job, "", Map.of()), "a", 0);
        memory.ended(run, bench.host("a"), outcome, 100);
        memory.measured(run, new Size(cpus, memoryMb), outcome);
    }

    private void ranInPart(String job, int memoryMb) {
        memory.measuredInPart(new Running(bench.task(job, "", Map.of()), "a", 0), new Size(1, memoryMb), Outcome.DONE);
    }

    private Needs needs(String job) {
        return memory.jobs().sizes().needsOf(bench.task(job, "", Map.of()));
    }
}

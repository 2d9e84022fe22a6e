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
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ForecastTest {
    private final Bench bench = new Bench();
    private final Task first = task("first", 100);
    private final Task second = task("second", 100);

    @Test
    void shouldStartEachTaskWhenThoseBeforeItShouldEnd() {
        Task urgent = bench.task("urgent", "", Map.of("estimate", 30, "priority", 1));

        List<ExpectedStart> queue = forecast(10, task("onA", 50), task("onB", 70), first, second, urgent);

        assertThat(queue)
                .containsExactly(
                        new ExpectedStart(urgent, 50.0, null),
                        new ExpectedStart(first, 70.0, null),
                        new ExpectedStart(second, 80.0, null));
    }

    @Test
    void shouldGiveNoEstimateOnlyForStartsThatRestOnAGuess() {
        Task third = task("third", 100);

        List<ExpectedStart> queue = forecast(0, bench.task("new", "", Map.of()), task("onB", 90), first, second, third);

        assertThat(queue)
                .containsExactly(
                        new ExpectedStart(first, null, NoEstimateReason.UNKNOWN_DURATION),
                        new ExpectedStart(second, 90.0, null),
                        new ExpectedStart(third, null, NoEstimateReason.UNKNOWN_DURATION));
    }

    @Test
    void shouldAllowForOvertimeButNotTrustAnEstimateThatIsFarOutlived() {
        assertThat(forecast(100, task("onA", 90), task("onB", 9000), first))
                .containsExactly(new ExpectedStart(first, 110.0, null));
        assertThat(forecast(500, task("onA", 90), task("onB", 9000), first))
                .containsExactly(new ExpectedStart(first, null, NoEstimateReason.UNKNOWN_DURATION));
    }

    @Test
    void shouldStopWhenItsWorkIsUsedUpAndStillListEveryTask() {
        Task[] many = IntStream.range(0, 200).mapToObj(i -> task("t" + i, 60)).toArray(Task[]::new);

        List<ExpectedStart> queue = forecast(bench.snapshot(0, Phase.NORMAL, List.of(), many), 1000);

        assertThat(queue).extracting(ExpectedStart::task).containsExactly(many);
        assertThat(queue.get(2).start()).isEqualTo(60);
        assertThat(queue.subList(12, 200))
                .extracting(ExpectedStart::noEstimateReason)
                .containsOnly(NoEstimateReason.TOO_FAR_BACK);
    }

    @Test
    void shouldExpectNoStartWhileJenkinsShutsDown() {
        assertThat(forecast(bench.snapshot(0, Phase.QUIETING_DOWN, List.of(), first), Forecast.WORK))
                .containsExactly(new ExpectedStart(first, null, NoEstimateReason.NOT_SCHEDULING));
    }

    private Task task(String job, int estimate) {
        return bench.task(job, "", Map.of("estimate", estimate));
    }

    private List<ExpectedStart> forecast(double now, Task onA, Task onB, Task... waiting) {
        List<Running> running = List.of(new Running(onA, "a", 0), new Running(onB, "b", 0));
        return forecast(bench.snapshot(now, Phase.NORMAL, running, waiting), Forecast.WORK);
    }

    private static List<ExpectedStart> forecast(Snapshot snapshot, long work) {
        Stalls stalls = new Stalls(snapshot, Pass.plan(snapshot, new Memory()), Set.of());
        return new Forecast(snapshot, new Memory(), stalls, work).queue();
    }
}

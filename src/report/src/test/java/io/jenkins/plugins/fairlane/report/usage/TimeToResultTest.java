package io.jenkins.plugins.fairlane.report.usage;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import java.util.List;
import org.junit.jupiter.api.Test;

class TimeToResultTest {
    private static final TimeToResult FIRST = new TimeToResult(10, 50, Outcome.DONE);

    @Test
    void shouldMeasureFromTheFirstSubmissionToTheLastEnd() {
        assertThat(FIRST.plus(new TimeToResult(20, 90, Outcome.FAILED)).seconds())
                .hasValue(80);
        assertThat(FIRST.plus(new TimeToResult(5, 30, Outcome.ABORTED)).seconds())
                .hasValue(45);
    }

    @Test
    void shouldGiveNoneToABuildThatWasAbortedIsUnfinishedOrHasAnUnknownWait() {
        assertThat(List.of(
                        new TimeToResult(20, 90, Outcome.ABORTED),
                        new TimeToResult(20, 90, Outcome.PREEMPTED),
                        TimeToResult.ENDLESS,
                        new TimeToResult(Double.NaN, 30, Outcome.DONE)))
                .allSatisfy(other -> {
                    assertThat(FIRST.plus(other).seconds()).isEmpty();
                    assertThat(other.plus(FIRST).seconds()).isEmpty();
                });
    }
}

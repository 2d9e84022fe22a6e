package io.jenkins.plugins.fairlane.report.trial;

import io.jenkins.plugins.fairlane.engine.replay.Run;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioTask;
import java.util.DoubleSummaryStatistics;
import java.util.Objects;

/**
 * How well a replay repeats what really happened.
 *
 * @param tasks those whose real wait is known
 * @param close how many of those wait as long in the replay, to within 30 seconds or a fifth
 */
public record Match(int tasks, int close, double realMeanWait, double replayedMeanWait) {
    private static final double CLOSE_SECONDS = 30;
    private static final double CLOSE_SHARE = 0.2;

    /** @param known how many of the tasks have a real wait that is known */
    static Match of(Scenario scenario, Schedule replay, int known) {
        int close = 0;
        DoubleSummaryStatistics real = new DoubleSummaryStatistics();
        DoubleSummaryStatistics replayed = new DoubleSummaryStatistics();
        for (Run run : replay.lastRuns().toList()) {
            ScenarioTask.Recorded recorded = Objects.requireNonNull(
                    scenario.tasks().get((int) run.task().sequence()).recorded());
            Double submitted = recorded.submit();
            if (submitted != null) {
                real.accept(recorded.start() - submitted);
                replayed.accept(run.waited());
                close += isClose(recorded.start() - submitted, run.waited()) ? 1 : 0;
            }
        }
        return new Match(known, close, real.getAverage(), replayed.getAverage());
    }

    /** Whether the mean wait is close, and most tasks' are. */
    public boolean isGood() {
        return isClose(realMeanWait, replayedMeanWait) && 2 * close > tasks;
    }

    private static boolean isClose(double real, double replayed) {
        return Math.abs(real - replayed) <= Math.max(CLOSE_SECONDS, CLOSE_SHARE * real);
    }
}

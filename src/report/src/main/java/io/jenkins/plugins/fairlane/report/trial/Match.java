package io.jenkins.plugins.fairlane.report.trial;

import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioTask;
import java.util.DoubleSummaryStatistics;
import java.util.List;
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

    /** A task that the replay never runs is not close. */
    static Match of(List<ScenarioTask> entries, Schedule replay) {
        int close = 0;
        DoubleSummaryStatistics real = new DoubleSummaryStatistics();
        DoubleSummaryStatistics replayed = new DoubleSummaryStatistics();
        for (TaskTimes task : TaskTimes.in(replay, entries, false).toList()) {
            ScenarioTask.Recorded recorded = Objects.requireNonNull(task.entry().recorded());
            Double submitted = recorded.submit();
            if (submitted != null) {
                double waited = Objects.requireNonNullElse(recorded.start(), recorded.end())
                        - submitted
                        + task.entry().queueing().blocked();
                real.accept(waited);
                replayed.accept(task.waited());
                close += isClose(waited, task.waited()) ? 1 : 0;
            }
        }
        long known = entries.stream()
                .filter(entry -> entry.isReplayed() && !entry.hasUnknownWait())
                .count();
        return new Match((int) known, close, real.getAverage(), replayed.getAverage());
    }

    /** Whether the mean wait is close, and most tasks' are. */
    public boolean isGood() {
        return isClose(realMeanWait, replayedMeanWait) && 2 * close > tasks;
    }

    private static boolean isClose(double real, double replayed) {
        return Math.abs(real - replayed) <= Math.max(CLOSE_SECONDS, CLOSE_SHARE * real);
    }
}

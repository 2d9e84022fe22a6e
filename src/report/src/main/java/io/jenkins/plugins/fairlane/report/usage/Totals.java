package io.jenkins.plugins.fairlane.report.usage;

import io.jenkins.plugins.fairlane.report.record.RecordedRun;
import java.util.List;
import java.util.OptionalDouble;

/**
 * What one group of tasks came to. The plugin stores it under these names.
 *
 * @param results the times to result of the builds that had such a task, where every wait of the build is known
 * @param waits those that are known
 * @param executorSeconds preempted runs among them
 */
public record Totals(long builds, long tasks, Distribution results, Distribution waits, double executorSeconds) {
    public static final Totals NONE = new Totals(0, 0, Distribution.EMPTY, Distribution.EMPTY, 0);

    static Totals ofRun(RecordedRun run) {
        boolean last = !run.outcome().runsAgain();
        Distribution wait = last && !run.details().waitUnknown()
                ? Distribution.of(Math.max(0, run.started() - waitingSince(run)))
                : Distribution.EMPTY;
        return new Totals(0, last ? 1 : 0, Distribution.EMPTY, wait, run.seconds());
    }

    static Totals ofBuild(List<RecordedRun> runs) {
        OptionalDouble seconds = runs.stream()
                .map(run -> new TimeToResult(
                        run.details().waitUnknown() ? Double.NaN : waitingSince(run), run.ended(), run.outcome()))
                .reduce(TimeToResult::plus)
                .orElseThrow()
                .seconds();
        Distribution result = seconds.isEmpty() ? Distribution.EMPTY : Distribution.of(seconds.getAsDouble());
        return new Totals(1, 0, result, Distribution.EMPTY, 0);
    }

    private static double waitingSince(RecordedRun run) {
        return run.submitted() - run.details().blocked();
    }

    public long unknownWaits() {
        return tasks - waits.count();
    }

    Totals plus(Totals other) {
        return new Totals(
                builds + other.builds,
                tasks + other.tasks,
                results.plus(other.results),
                waits.plus(other.waits),
                executorSeconds + other.executorSeconds);
    }
}

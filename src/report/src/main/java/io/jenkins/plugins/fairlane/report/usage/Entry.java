package io.jenkins.plugins.fairlane.report.usage;

import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.report.record.RecordedRun;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.function.DoubleFunction;

/**
 * A run of the record, cut down to what is counted, since the latest days' are kept in memory.
 *
 * @param build tells its job's builds apart, under whatever name that has
 * @param task likewise among a build's tasks
 * @param since when its wait began; not a number if nobody knows
 * @param day on which it ended, in UTC, counted from 1970
 * @param hour of the week in which its wait began
 */
public record Entry(
        String job,
        int build,
        int task,
        String label,
        Held held,
        double since,
        double started,
        double ended,
        Outcome outcome,
        boolean neverStarted,
        boolean belongsToABuild,
        int day,
        short hour) {

    /** @param wall gives what the controller's clock showed at a time */
    public static Entry of(RecordedRun run, Held held, DoubleFunction<ZonedDateTime> wall) {
        // On a cloud's agent the label is mostly one made up for that build.
        String label = Cloud.isHostName(run.agent()) ? run.agent() : DayTotals.labelName(run.label());
        double since = run.waitingSince();
        return new Entry(
                run.job().intern(),
                numberOf(run.build()),
                run.id().hashCode(),
                label.intern(),
                held,
                since,
                run.started(),
                run.ended(),
                run.outcome(),
                run.neverStarted(),
                run.belongsToABuild(),
                (int) LocalDate.ofInstant(wall.apply(run.ended()).toInstant(), ZoneOffset.UTC)
                        .toEpochDay(),
                (short) (Double.isNaN(since) ? 0 : WeekHours.hourOf(wall.apply(since))));
    }

    /** A build's id is its job's name, and then # and its number or @ and that of its queue item. */
    static int numberOf(String build) {
        return build.substring(Math.max(0, Math.max(build.lastIndexOf('#'), build.lastIndexOf('@'))))
                .hashCode();
    }

    /** A run after which the task runs again has used an executor, and counts for nothing else. */
    boolean isLast() {
        return !outcome.runsAgain();
    }

    /** Not a number if it does not count, or nobody knows. */
    double waited() {
        return isLast() ? Math.max(0, started - since) : Double.NaN;
    }

    double seconds() {
        return Math.max(0, ended - started);
    }
}

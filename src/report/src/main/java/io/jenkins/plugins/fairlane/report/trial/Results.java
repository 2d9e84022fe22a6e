package io.jenkins.plugins.fairlane.report.trial;

import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.report.usage.TimeStatistics;
import java.time.ZonedDateTime;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a trial came to.
 *
 * @param recorded what really happened, if the workload says that
 * @param replayed in the order of the contenders
 * @param schedule that of the first contender
 * @param period the seconds that costs are for
 * @param advice null unless it was asked for
 */
public record Results(
        Scenario workload,
        @Nullable Result recorded,
        List<Result> replayed,
        Schedule schedule,
        double period,
        List<String> notes,
        @Nullable List<Advice> advice) {
    /** The date at time 0, if the workload has dates. */
    public @Nullable ZonedDateTime start() {
        return workload.isDated() ? workload.start() : null;
    }

    /** What really happened first, and the baselines last. */
    public List<Result> rows() {
        return Stream.concat(
                        Stream.ofNullable(recorded),
                        replayed.stream().sorted(Comparator.comparing(result -> result.role() == Role.BASELINE)))
                .toList();
    }

    /** The one that changes are measured against. */
    public Result asIs() {
        return Collections.min(replayed, Comparator.comparing(Result::role));
    }

    /** Whether that one replays what the recorded farm does now. */
    public boolean isAgainstToday() {
        return recorded != null && asIs().role() != Role.CHANGE;
    }

    /**
     * How much longer a group's builds take on average than under {@link #asIs}, as a share; below 0 for a gain. Not a
     * number where the row may show none.
     */
    public double change(Result row, Function<Result, Figures> group) {
        TimeStatistics before = group.apply(asIs()).timeToResult();
        TimeStatistics after = group.apply(row).timeToResult();
        return row.comparable()
                        && row != asIs()
                        && moreKilled(row, group) == 0
                        && before.mean() > 0
                        && after.count() > 0
                ? after.mean() / before.mean() - 1
                : Double.NaN;
    }

    /** How many more of a group's tasks a replay kills than {@link #asIs} does; 0 if chance explains it. */
    public int moreKilled(Result row, Function<Result, Figures> group) {
        return row.role() == Role.RECORDED ? 0 : Kills.more(group.apply(asIs()), group.apply(row));
    }

    /** Whether a group's times in a row look better than they are, since work is left undone. */
    public boolean isFlattering(Result row, Function<Result, Figures> group) {
        return row.leavesWorkUndone() || moreKilled(row, group) > 0;
    }

    /** Whether any row has a task that was killed for memory. */
    public boolean hasKills() {
        return rows().stream().anyMatch(result -> result.overall().killed() > 0);
    }

    /** Whether a group's figures in a row are incomplete, or those that its change is against. */
    public boolean isIncomplete(Result row, Function<Result, Figures> group) {
        return group.apply(row).incomplete()
                || !Double.isNaN(change(row, group)) && group.apply(asIs()).incomplete();
    }

    /** Whether any row's agents cost more or less than the baseline's. */
    public boolean hasCosts() {
        return replayed.stream().anyMatch(result -> Math.abs(result.extraCost()) > 0);
    }

    public Result first() {
        return replayed.get(0);
    }
}

package io.jenkins.plugins.fairlane.report.trial;

import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import java.time.ZonedDateTime;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a trial came to.
 *
 * @param recorded what really happened, if the workload says that
 * @param replayed in the order of the contenders
 * @param schedule that of the first contender
 * @param start the date at time 0, if the workload has dates
 * @param advice null unless it was asked for
 */
public record Results(
        @Nullable Result recorded,
        List<Result> replayed,

        Schedule schedule,
        @Nullable ZonedDateTime start,
        List<String> notes,
        @Nullable List<Advice> advice) {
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

    public Result first() {
        return replayed.get(0);
    }
}

package io.jenkins.plugins.fairlane.report.usage;

import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import java.util.OptionalDouble;

/**
 * The span of a build, or of some of its tasks. Replays, the daily totals and the page all measure a build by this.
 *
 * @param from its first submission; not a number if any submission is unknown
 * @param outcome how it ended
 */
public record TimeToResult(double from, double until, Outcome outcome) {
    /** Of a task that never ran. */
    public static final TimeToResult ENDLESS = new TimeToResult(0, Double.POSITIVE_INFINITY, Outcome.DONE);

    /** The two end as the one does that ends last. */
    public TimeToResult plus(TimeToResult other) {
        TimeToResult last = other.until > until ? other : this;
        return new TimeToResult(Math.min(from, other.from), last.until, last.outcome);
    }

    /** Empty if it was aborted, has to run again, or either time is unknown. */
    public OptionalDouble seconds() {
        return outcome == Outcome.ABORTED || outcome.runsAgain() || !Double.isFinite(until - from)
                ? OptionalDouble.empty()
                : OptionalDouble.of(Math.max(0, until - from));
    }
}

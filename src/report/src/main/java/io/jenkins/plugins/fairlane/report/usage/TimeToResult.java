package io.jenkins.plugins.fairlane.report.usage;

import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;

/** How long builds took, in seconds. All are 0 without builds. */
public record TimeToResult(int builds, double mean, double median, double p95, double max) {
    /** The median of an even number lies between the middle two, and the percentile is the nearest rank. */
    public static TimeToResult of(DoubleStream seconds) {
        double[] sorted = seconds.sorted().toArray();
        int count = sorted.length;
        if (count == 0) {
            return new TimeToResult(0, 0, 0, 0, 0);
        }
        return new TimeToResult(
                count,
                Arrays.stream(sorted).sum() / count,
                (sorted[(count - 1) / 2] + sorted[count / 2]) / 2,
                sorted[(int) Math.ceil(0.95 * count) - 1],
                sorted[count - 1]);
    }

    /**
     * A build, or some of its tasks. Replays, the daily totals and the page all measure a build by this.
     *
     * @param from its first submission; not a number if any submission is unknown
     * @param outcome how it ended
     */
    public record Span(double from, double until, Outcome outcome) {
        /** Of a task that never ran. */
        public static final Span ENDLESS = new Span(0, Double.POSITIVE_INFINITY, Outcome.DONE);

        /** The two end as the one does that ends last. */
        public Span plus(Span other) {
            return new Span(
                    Math.min(from, other.from),
                    Math.max(until, other.until),
                    other.until > until ? other.outcome : outcome);
        }

        /** Its time to result. It has none if it was aborted, has to run again, or either time is unknown. */
        public OptionalDouble seconds() {
            return outcome == Outcome.ABORTED || outcome.runsAgain() || !Double.isFinite(until - from)
                    ? OptionalDouble.empty()
                    : OptionalDouble.of(Math.max(0, until - from));
        }
    }
}

package io.jenkins.plugins.fairlane.engine.status;

import java.util.Arrays;
import java.util.stream.DoubleStream;

/** How long builds took, each from its first submission to its last end, in seconds. All are 0 without builds. */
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
}

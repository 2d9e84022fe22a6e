package io.jenkins.plugins.fairlane.report.usage;

import java.util.Arrays;
import java.util.stream.DoubleStream;

/** Figures of some lengths of time, in seconds. All are 0 if there are none. */
public record TimeStatistics(int count, double mean, double median, double p95, double max) {
    /** The median of an even number lies between the middle two, and the percentile is the nearest rank. */
    public static TimeStatistics of(DoubleStream seconds) {
        double[] sorted = seconds.sorted().toArray();
        int count = sorted.length;
        if (count == 0) {
            return new TimeStatistics(0, 0, 0, 0, 0);
        }
        return new TimeStatistics(
                count,
                Arrays.stream(sorted).sum() / count,
                (sorted[(count - 1) / 2] + sorted[count / 2]) / 2,
                sorted[(int) Math.ceil(0.95 * count) - 1],
                sorted[count - 1]);
    }
}

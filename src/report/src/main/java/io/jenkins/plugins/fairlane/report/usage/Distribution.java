package io.jenkins.plugins.fairlane.report.usage;

import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Lengths of time, counted in classes 5% wide, so that days can be added up and still give a percentile. The plugin stores it under these names, and in this order.
 *
 * @param classes how many lengths fall into each
 */
public record Distribution(long count, double sum, double max, Map<Integer, Long> classes) {
    static final Distribution EMPTY = new Distribution(0, 0, 0, Map.of());

    private static final double WIDTH = Math.log(1.05);

    public Distribution {
        classes = Counts.of(classes);
    }

    /** Empty for what is not a number. */
    static Distribution of(double seconds) {
        if (Double.isNaN(seconds)) {
            return EMPTY;
        }
        double rounded = toMillis(seconds);
        return new Distribution(1, rounded, rounded, Counts.of((int) Math.round(Math.log1p(seconds) / WIDTH), 1));
    }

    static <T> Distribution sum(List<T> parts, Function<T, Distribution> lengthsOf) {
        long count = 0;
        double sum = 0;
        double max = 0;
        for (T part : parts) {
            Distribution lengths = lengthsOf.apply(part);
            count += lengths.count;
            sum += lengths.sum;
            max = Math.max(max, lengths.max);
        }
        return count == 0
                ? EMPTY
                : new Distribution(count, toMillis(sum), max, Counts.sum(parts, part -> lengthsOf.apply(part).classes));
    }

    /** Rounded to three places, since the errors of arithmetic would double the size of a file. */
    static double toMillis(double seconds) {
        return Math.rint(1000 * seconds) / 1000;
    }

    /** Not a number if it is empty, as are the next two. */
    public double mean() {
        return sum / count;
    }

    public double longest() {
        return count == 0 ? Double.NaN : max;
    }

    /** The nearest rank, to within 2.5%. */
    public double p95() {
        long rank = (long) Math.ceil(0.95 * count);
        if (rank == count) {
            return longest();
        }
        for (Map.Entry<Integer, Long> each : classes.entrySet()) {
            rank -= each.getValue();
            if (rank <= 0) {
                return Math.min(max, Math.expm1(each.getKey() * WIDTH));
            }
        }
        return Double.NaN;
    }
}

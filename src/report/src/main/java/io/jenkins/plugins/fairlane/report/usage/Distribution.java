package io.jenkins.plugins.fairlane.report.usage;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * Lengths of time, counted in classes 5% wide, so that days can be added up and still give a percentile. The plugin stores it under these names.
 *
 * @param classes how many lengths fall into each
 */
public record Distribution(long count, double sum, double max, Map<Integer, Long> classes) {
    static final Distribution EMPTY = new Distribution(0, 0, 0, Map.of());

    private static final double WIDTH = Math.log(1.05);

    static Distribution of(double seconds) {
        return new Distribution(1, seconds, seconds, Map.of((int) Math.round(Math.log1p(seconds) / WIDTH), 1L));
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
        long above = count - (long) Math.ceil(0.95 * count);
        if (above == 0) {
            return longest();
        }
        for (Map.Entry<Integer, Long> each :
                new TreeMap<>(classes).descendingMap().entrySet()) {
            above -= each.getValue();
            if (above < 0) {
                return Math.min(max, Math.expm1(each.getKey() * WIDTH));
            }
        }
        return Double.NaN;
    }

    Distribution plus(Distribution other) {
        if (count == 0 || other.count == 0) {
            return count == 0 ? other : this;
        }
        Map<Integer, Long> both = new HashMap<>(classes);
        other.classes.forEach((length, number) -> both.merge(length, number, Long::sum));
        return new Distribution(count + other.count, sum + other.sum, Math.max(max, other.max), both);
    }
}

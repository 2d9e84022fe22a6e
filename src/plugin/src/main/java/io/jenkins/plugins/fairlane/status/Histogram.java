package io.jenkins.plugins.fairlane.status;

import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Counts of values up to each of some bounds. Immutable. */
@Restricted(NoExternalUse.class)
public record Histogram(List<Double> bounds, List<Long> counts, long count, double sum) {
    static Histogram upTo(Double... bounds) {
        return new Histogram(List.of(bounds), Collections.nCopies(bounds.length, 0L), 0, 0);
    }

    Histogram with(double value) {
        List<Long> one = bounds.stream().map(bound -> value <= bound ? 1L : 0L).toList();
        return plus(new Histogram(bounds, one, 1, value));
    }

    /** @param other has the same bounds */
    public Histogram plus(Histogram other) {
        List<Long> both = IntStream.range(0, bounds.size())
                .mapToObj(i -> counts.get(i) + other.counts.get(i))
                .toList();
        return new Histogram(bounds, both, count + other.count, sum + other.sum);
    }
}

package io.jenkins.plugins.fairlane.benchmark;

import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Measurements of one row, by contender. */
final class Samples {
    private final Map<Contender, List<Double>> byContender = new EnumMap<>(Contender.class);

    private double percentOfProfile = Double.NaN;

    /** Fairlane's own share of the profile of its turn; NaN if that was not profiled. */
    double percentOfProfile() {
        return percentOfProfile;
    }

    void setPercentOfProfile(double percent) {
        percentOfProfile = percent;
    }

    void add(Contender contender, double value) {
        byContender.computeIfAbsent(contender, absent -> new ArrayList<>()).add(value);
    }

    /** NaN for a contender that was not measured. */
    double median(Contender contender) {
        List<Double> sorted =
                byContender.getOrDefault(contender, List.of()).stream().sorted().toList();
        int size = sorted.size();
        return size == 0 ? Double.NaN : (sorted.get((size - 1) / 2) + sorted.get(size / 2)) / 2;
    }

    /** Repeats a trial until the period is over, and makes it at least once. */
    static void repeatFor(Duration period, Trial trial) throws Exception {
        long end = System.nanoTime() + period.toNanos();
        do {
            trial.make();
        } while (System.nanoTime() < end);
    }

    interface Trial {
        void make() throws Exception;
    }
}

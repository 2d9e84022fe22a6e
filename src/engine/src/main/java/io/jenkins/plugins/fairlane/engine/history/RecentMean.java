package io.jenkins.plugins.fairlane.engine.history;

/** The plain mean of the first values, after which older ones fade. */
final class RecentMean {
    private static final int FULL_WEIGHT = 100;

    private double value;
    private int count;

    void add(double sample) {
        count = Math.min(count + 1, FULL_WEIGHT);
        value += (sample - value) / count;
    }

    double value() {
        return value;
    }

    SavedMemory.Mean save() {
        return new SavedMemory.Mean(value, count);
    }

    void restore(SavedMemory.Mean saved) {
        value = saved.value();
        count = Math.max(0, saved.count());
    }
}

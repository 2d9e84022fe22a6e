package io.jenkins.plugins.fairlane.engine.snapshot;

/**
 * When some hours next hold, or hold now.
 *
 * @param from negative infinity if they have begun, and infinity if they do not begin within a year
 * @param until infinity if they do not end within a year
 */
public record Period(double from, double until) {
    public static final Period NEVER = new Period(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);

    public boolean hasBegun() {
        return from == Double.NEGATIVE_INFINITY;
    }

    public double nextChange() {
        return hasBegun() ? until : from;
    }
}

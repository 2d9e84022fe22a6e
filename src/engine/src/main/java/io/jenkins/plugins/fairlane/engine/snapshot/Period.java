package io.jenkins.plugins.fairlane.engine.snapshot;

import org.jspecify.annotations.Nullable;

/**
 * When some hours next hold, or hold now.
 *
 * @param from negative infinity if they have begun, and infinity if they do not begin within a year
 * @param until infinity if they do not end within a year
 * @param hold null unless they are a hold's
 */
public record Period(double from, double until, @Nullable Hold hold) {
    public static final Period NEVER = new Period(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);

    public Period(double from, double until) {
        this(from, until, null);
    }

    public boolean hasBegun() {
        return from == Double.NEGATIVE_INFINITY;
    }

    public double nextChange() {
        return hasBegun() ? until : from;
    }
}

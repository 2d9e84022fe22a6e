package io.jenkins.plugins.fairlane.benchmark;

import java.util.Locale;
import java.util.function.DoublePredicate;
import java.util.function.ToDoubleFunction;

/** What Fairlane must reach in a row: a figure worked out from the medians, and its bound. */
record Target(String format, ToDoubleFunction<Samples> figure, String bound, DoublePredicate holds) {
    static Target timesLess(Contender other, int least) {
        return new Target(
                "%.1f times less than " + other.title(),
                samples -> samples.median(other) / samples.median(Contender.FAIRLANE),
                least == 0 ? "" : "at least " + least,
                times -> times >= least);
    }

    /** A ratio that is only reported. */
    static Target none() {
        return timesLess(Contender.STOCK, 0);
    }

    static Target timesStock(double most, int plusMillis) {
        return new Target(
                "%.2f times stock" + (plusMillis == 0 ? "" : " plus " + plusMillis + " ms"),
                samples -> (samples.median(Contender.FAIRLANE) - plusMillis) / samples.median(Contender.STOCK),
                "at most " + most,
                times -> times <= most);
    }

    static Target millisOverStock(int most) {
        return new Target(
                "%.2f ms more than stock",
                samples -> samples.median(Contender.FAIRLANE) - samples.median(Contender.STOCK),
                "at most " + most,
                millis -> millis <= most);
    }

    static Target percentOfProfile(int limit) {
        return new Target("%.1f%% of its profile", Samples::percentOfProfile, "under " + limit, share -> share < limit);
    }

    /** A target against a contender that did not run is neither missed nor held. */
    boolean isMissed(Samples samples) {
        double value = figure.applyAsDouble(samples);
        return !Double.isNaN(value) && !holds.test(value);
    }

    String verdict(Samples samples) {
        double value = figure.applyAsDouble(samples);
        if (Double.isNaN(value)) {
            return format.replaceFirst("%\\S+", "?") + ": not measured";
        }
        String measured = String.format(Locale.ROOT, format, value);
        return bound.isEmpty() ? measured : measured + " (" + bound + "): " + (isMissed(samples) ? "MISSED" : "holds");
    }
}

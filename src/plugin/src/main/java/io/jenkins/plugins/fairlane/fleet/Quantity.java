package io.jenkins.plugins.fairlane.fleet;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads Kubernetes' quantities, such as {@code 500m}, {@code 2Gi} and {@code 129e6}. */
final class Quantity {
    private static final Pattern FORM =
            Pattern.compile("(\\+?[0-9.]+(?:[eE][+-]?[0-9]+)?)(?:([KMGTPE])i|([numkMGTPE]))?");

    /** Kubernetes caps them there too. */
    private static final double LARGEST = Long.MAX_VALUE;

    private Quantity() {}

    /**
     * Null for a blank.
     *
     * @throws IllegalArgumentException if Kubernetes would refuse it as a request
     */
    static @Nullable Double parse(String text) {
        if (text.isBlank()) {
            return null;
        }
        Matcher parts = FORM.matcher(text.strip());
        if (!parts.matches()) {
            throw new IllegalArgumentException("'" + text + "' is no quantity");
        }
        double unit = 1;
        if (parts.group(2) != null) {
            unit = Math.pow(1024, " KMGTPE".indexOf(parts.group(2)));
        } else if (parts.group(3) != null) {
            unit = Math.pow(1000, "num kMGTPE".indexOf(parts.group(3)) - "num".length());
        }
        return Math.min(LARGEST, Double.parseDouble(parts.group(1)) * unit);
    }
}

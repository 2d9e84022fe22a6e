package io.jenkins.plugins.fairlane.simulator.output;

import io.jenkins.plugins.fairlane.engine.input.Keys;
import java.util.Locale;

/** Numbers as people read them, the same in every locale. */
public final class Amounts {
    private Amounts() {}

    /** In its two largest units, such as 3m 20s. */
    public static String duration(double seconds) {
        long whole = Math.round(seconds);
        if (seconds < 9.95) {
            return Keys.plain(Math.round(seconds * 10) / 10.0) + "s";
        }
        if (whole < 3600) {
            return whole < 60 ? whole + "s" : format("%dm %02ds", whole / 60, whole % 60);
        }
        long minutes = Math.round(seconds / 60);
        long hours = Math.round(seconds / 3600);
        return minutes < 24 * 60
                ? format("%dh %02dm", minutes / 60, minutes % 60)
                : format("%dd %02dh", hours / 24, hours % 24);
    }

    public static String count(long count) {
        return format("%,d", count);
    }

    /** Such as "1 task" or "1,200 tasks". */
    public static String count(long count, String noun) {
        return count(count) + " " + noun + (count == 1 ? "" : "s");
    }

    public static String ratio(double ratio) {
        return format("%,.2f", ratio);
    }

    public static String percent(double share) {
        return format("%.1f%%", 100 * share);
    }

    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}

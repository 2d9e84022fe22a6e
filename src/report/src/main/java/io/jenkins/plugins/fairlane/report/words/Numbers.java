package io.jenkins.plugins.fairlane.report.words;

import io.jenkins.plugins.fairlane.engine.input.Keys;
import java.util.List;
import java.util.Locale;

/** Numbers as people read them, the same in every locale. */
public final class Numbers {
    private Numbers() {}

    /** In its two largest units, such as 3m 20s. */
    public static String duration(double seconds) {
        long whole = Math.round(seconds);
        if (seconds < 9.95) {
            return tenths(seconds) + "s";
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

    /** Such as "512 MB" or "1.5 GB", in powers of two. */
    public static String memory(double megabytes) {
        return Math.round(megabytes) < 1024 ? Math.round(megabytes) + " MB" : tenths(megabytes / 1024) + " GB";
    }

    /** Small amounts are common, and get a second digit. */
    public static String cpus(double cpus) {
        return cpus < 1 ? Keys.plain(Math.round(100 * cpus) / 100.0) : tenths(cpus);
    }

    public static String count(double count) {
        return format("%,d", Math.round(count));
    }

    /** Such as "1 task" or "1,200 tasks". */
    public static String count(long count, String noun) {
        return count(count) + " " + noun + (count == 1 ? "" : "s");
    }

    public static String tenths(double value) {
        return Keys.plain(Math.round(10 * value) / 10.0);
    }

    public static String ratio(double ratio) {
        return format("%,.2f", ratio);
    }

    public static String percent(double share) {
        return format("%.1f%%", 100 * share);
    }

    /** Such as "a, b and 3 more". */
    public static String few(List<String> names, int most) {
        return String.join(", ", names.subList(0, Math.min(most, names.size())))
                + (names.size() > most ? " and " + count(names.size() - most) + " more" : "");
    }

    /** Such as "+12%"; empty if there is nothing to compare with. */
    public static String change(double before, double after) {
        return before > 0 ? change(after / before - 1) : "";
    }

    /** The same for a share, which need not be a number. */
    public static String change(double share) {
        long percent = Math.round(100 * share);
        return Double.isFinite(share) ? format(percent == 0 ? "%d%%" : "%+d%%", percent) : "";
    }

    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}

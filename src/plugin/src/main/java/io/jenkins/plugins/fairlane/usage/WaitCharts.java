package io.jenkins.plugins.fairlane.usage;

import io.jenkins.plugins.fairlane.report.usage.Comparison;
import io.jenkins.plugins.fairlane.report.usage.WeekHours;
import io.jenkins.plugins.fairlane.report.words.Numbers;
import java.time.ZoneId;
import java.time.format.TextStyle;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The charts of waits by hour and weekday. All labels and periods have one scale, so that they can be compared. */
@Restricted(NoExternalUse.class)
public record WaitCharts(List<Comparison.WaitsByHour> all, String chosen) {
    private static final int MOST_AT_ONCE = 6;

    /** In seconds, where each shade but the last ends. */
    private static final List<Integer> BOUNDS = List.of(10, 60, 300, 900, 3600);

    private static final List<String> SHADES =
            List.of("under 10 s", "under 1 min", "under 5 min", "under 15 min", "under 1 h", "longer");

    /** The chosen label's, or else those with the most waiting. */
    public List<Comparison.WaitsByHour> shown() {
        List<Comparison.WaitsByHour> own =
                all.stream().filter(waits -> waits.label().equals(chosen)).toList();
        return own.isEmpty() ? all.subList(0, Math.min(MOST_AT_ONCE, all.size())) : own;
    }

    /** Those to choose from; none if all are shown anyway. */
    public List<String> labels() {
        return all.size() <= MOST_AT_ONCE
                ? List.of()
                : all.stream().map(Comparison.WaitsByHour::label).sorted().toList();
    }

    public String zone() {
        return ZoneId.systemDefault().getId();
    }

    public List<String> shades() {
        return SHADES;
    }

    /** A class of the style sheet; null if no task began to wait in it. */
    public @Nullable String shade(WeekHours.Hour hour) {
        return hour.tasks() == 0
                ? null
                : "fl-shade-"
                        + BOUNDS.stream()
                                .filter(bound -> hour.meanWait() >= bound)
                                .count();
    }

    public String day(WeekHours.Hour hour) {
        return hour.day().getDisplayName(TextStyle.SHORT, Locale.ENGLISH);
    }

    public @Nullable String words(WeekHours.Hour hour) {
        return hour.tasks() == 0
                ? null
                : day(hour) + " " + hour.hour() + ":00: " + Numbers.count(hour.tasks(), "task") + ", mean wait "
                        + Numbers.duration(hour.meanWait());
    }
}

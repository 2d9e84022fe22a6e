package io.jenkins.plugins.fairlane.report.usage;

import java.time.DayOfWeek;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Waits by the hour of the week in which they began, from Monday 0:00 on. The plugin stores it in this order.
 *
 * @param millis the sum of their waits
 */
public record WeekHours(Map<Integer, Long> tasks, Map<Integer, Long> millis) {
    static final WeekHours NONE = new WeekHours(Counts.NONE, Counts.NONE);

    private static final int HOURS = 24;

    public WeekHours {
        tasks = Counts.of(tasks);
        millis = Counts.of(millis);
    }

    static int hourOf(ZonedDateTime time) {
        return time.getDayOfWeek().ordinal() * HOURS + time.getHour();
    }

    static WeekHours of(int hour, double waited) {
        return new WeekHours(Counts.of(hour, 1), Counts.of(hour, Math.round(1000 * waited)));
    }

    static WeekHours sum(List<WeekHours> parts) {
        return new WeekHours(Counts.sum(parts, WeekHours::tasks), Counts.sum(parts, WeekHours::millis));
    }

    /** Seven days of 24 hours, Monday first. */
    public List<List<Hour>> days() {
        Map<Integer, Long> counts = new HashMap<>(tasks);
        Map<Integer, Long> sums = new HashMap<>(millis);
        return Stream.of(DayOfWeek.values())
                .map(day -> IntStream.range(day.ordinal() * HOURS, day.getValue() * HOURS)
                        .mapToObj(at -> new Hour(
                                day, at % HOURS, counts.getOrDefault(at, 0L), sums.getOrDefault(at, 0L) / 1000.0))
                        .toList())
                .toList();
    }

    /** @param seconds the sum of the waits that began in it */
    public record Hour(DayOfWeek day, int hour, long tasks, double seconds) {
        /** Not a number if no task began to wait in it. */
        public double meanWait() {
            return seconds / tasks;
        }
    }
}

package io.jenkins.plugins.fairlane.status;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Each team's use and waits, minute by minute, for a day. One thread writes it, and any may read it meanwhile. */
@Restricted(NoExternalUse.class)
public final class TeamHistory {
    private static final int MINUTE = 60;
    private static final int DAY_IN_MINUTES = 24 * 60;
    private static final int FEWEST_COLUMNS = 12;
    private static final int MOST_COLUMNS = 48;

    private final NavigableMap<Long, Map<String, Tally>> minutes = new ConcurrentSkipListMap<>();

    void used(Map<String, Long> loadByTeam, double from, double until) {
        if (loadByTeam.isEmpty()) {
            return;
        }
        long first = Math.max(minuteOf(from), minuteOf(until) - DAY_IN_MINUTES);
        for (long minute = first; minute <= minuteOf(until); minute++) {
            double seconds = Math.min(until, (minute + 1.0) * MINUTE) - Math.max(from, (double) minute * MINUTE);
            Map<String, Tally> tallies = at(minute);
            loadByTeam.forEach((team, load) -> tallies.merge(team, new Tally(load * seconds, 0, 0), Tally::plus));
        }
    }

    void waited(String team, double seconds, double until) {
        at(minuteOf(until)).merge(team, new Tally(0, seconds, 1), Tally::plus);
    }

    /** Periods of equal length that cover what is known of the last day, oldest first. The last is under way. */
    List<Period> periods(double now) {
        long last = minuteOf(now);
        long known = Math.min(
                DAY_IN_MINUTES, last + 1 - minutes.keySet().stream().findFirst().orElse(last));
        long width = Math.max(1, (known + MOST_COLUMNS - 1) / MOST_COLUMNS);
        long columns = Math.max(FEWEST_COLUMNS, (known + width - 1) / width);
        List<Period> periods = new ArrayList<>();
        for (long first = last + 1 - columns * width; first <= last; first += width) {
            Map<String, Tally> sums = new HashMap<>();
            minutes.subMap(first, first + width)
                    .values()
                    .forEach(tallies -> tallies.forEach((team, tally) -> sums.merge(team, tally, Tally::plus)));
            double start = (double) first * MINUTE;
            periods.add(new Period(start, Math.min((double) width * MINUTE, now - start), sums));
        }
        return periods;
    }

    /** By the minute since 1970. */
    Map<Long, Map<String, Tally>> save() {
        return Collections.unmodifiableMap(minutes);
    }

    void restore(Map<Long, Map<String, Tally>> saved) {
        saved.forEach(
                (minute, tallies) -> tallies.forEach((team, tally) -> at(minute).merge(team, tally, Tally::plus)));
    }

    private Map<String, Tally> at(long minute) {
        minutes.headMap(minute - DAY_IN_MINUTES).clear();
        return minutes.computeIfAbsent(minute, absent -> new ConcurrentHashMap<>());
    }

    private static long minuteOf(double time) {
        return (long) Math.floor(time / MINUTE);
    }

    /** @param waitSeconds the sum of the waits of the tasks that started */
    public record Tally(double loadSeconds, double waitSeconds, int starts) {
        public Tally plus(Tally other) {
            return new Tally(loadSeconds + other.loadSeconds, waitSeconds + other.waitSeconds, starts + other.starts);
        }
    }

    /** One column of a chart. */
    public record Period(double start, double seconds, Map<String, Tally> byTeam) {}
}

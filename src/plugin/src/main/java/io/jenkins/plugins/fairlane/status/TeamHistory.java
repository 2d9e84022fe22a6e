package io.jenkins.plugins.fairlane.status;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** A day of each team's use and waits, minute by minute, and of its builds. Reading it holds up no pass. */
@Restricted(NoExternalUse.class)
public final class TeamHistory {
    private static final int MINUTE = 60;
    private static final int DAY_IN_MINUTES = 24 * 60;
    private static final int FEWEST_COLUMNS = 12;
    private static final int MOST_COLUMNS = 48;
    private static final int MOST_BUILDS = 50_000;

    private final NavigableMap<Long, Map<String, Tally>> minutes = new ConcurrentSkipListMap<>();
    private final Deque<Finished> builds = new ArrayDeque<>();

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

    synchronized void finished(Finished build) {
        builds.addLast(build);
        if (builds.size() > MOST_BUILDS) {
            builds.removeFirst();
        }
    }

    /** Oldest first. */
    synchronized List<Finished> builds(double now) {
        builds.removeIf(build -> build.time() < now - DAY_IN_MINUTES * MINUTE);
        return List.copyOf(builds);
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
            periods.add(new Period(Math.min((double) width * MINUTE, now - start), sums));
        }
        return periods;
    }

    Saved save(double now) {
        return new Saved(minutes, builds(now));
    }

    void restore(Saved saved) {
        saved.builds().forEach(this::finished);
        saved.minutes()
                .forEach((minute, tallies) ->
                        tallies.forEach((team, tally) -> at(minute).merge(team, tally, Tally::plus)));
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
    public record Period(double seconds, Map<String, Tally> byTeam) {}

    /** A build that has come to a result, and its time to result. */
    public record Finished(double time, String team, double seconds) {}

    /** @param minutes by the minute since 1970 */
    record Saved(Map<Long, Map<String, Tally>> minutes, List<Finished> builds) {
        /** A file that lacks a part is damaged. */
        Saved {
            minutes.values().forEach(tallies -> tallies.values().forEach(Objects::requireNonNull));
            builds.forEach(build -> Objects.requireNonNull(build.team()));
        }
    }
}

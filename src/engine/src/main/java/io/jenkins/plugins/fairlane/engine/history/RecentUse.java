package io.jenkins.plugins.fairlane.engine.history;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** Each team's load-seconds on one agent, halved every hour. Only the heaviest users are kept. */
public final class RecentUse {
    public static final int MOST_TEAMS = 50;
    private static final double HALF_LIFE_SECONDS = 3600;
    private static final double NEGLIGIBLE = 1e-3;

    private final Map<String, Double> byTeam = new HashMap<>();

    /** The share of some use that is left after this long. */
    public static double leftAfter(double seconds) {
        return Math.exp(-Math.max(0, seconds) * Math.log(2) / HALF_LIFE_SECONDS);
    }

    /** The use of a run that has lasted this long until now. */
    public static double ofRun(int load, double seconds) {
        return load * HALF_LIFE_SECONDS / Math.log(2) * (1 - leftAfter(seconds));
    }

    double of(String team) {
        Double use = byTeam.get(team);
        return use == null ? 0 : use;
    }

    void add(String team, double amount, double secondsSinceLast) {
        if (secondsSinceLast > 0) {
            double left = leftAfter(secondsSinceLast);
            byTeam.replaceAll((name, use) -> use * left);
            byTeam.values().removeIf(use -> use < NEGLIGIBLE);
        }
        // Every agent keeps the same few names, so one copy of each saves megabytes.
byTeam.merge(byTeam.containsKey(team) ? team : team.intern(), amount, Double::sum);
        if (byTeam.size() > MOST_TEAMS) {
            Comparator<Map.Entry<String, Double>> lightest =
                    Map.Entry.<String, Double>comparingByValue().thenComparing(Map.Entry.comparingByKey());
            byTeam.remove(Collections.min(byTeam.entrySet(), lightest).getKey());
        }
    }

    Map<String, Double> save() {
        return new TreeMap<>(byTeam);
    }
}

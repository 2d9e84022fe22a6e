package io.jenkins.plugins.fairlane.engine.history;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Each team's load-seconds on one agent, halved every hour. Only the heaviest users are kept. Immutable. */
public final class RecentUse {
    public static final int MOST_TEAMS = 50;

    private static final double HALF_LIFE_SECONDS = 3600;
    private static final double NEGLIGIBLE = 1e-3;

    /** Parallel arrays, since every pass may read those of every agent. */
    private final String[] teams;

    private final double[] uses;

    RecentUse(Map<String, Double> byTeam) {
        teams = byTeam.keySet().toArray(String[]::new);
        uses = byTeam.values().stream().mapToDouble(Double::doubleValue).toArray();
    }

    /** The share of some use that is left after this long. */
    public static double leftAfter(double seconds) {
        return Math.exp(-Math.max(0, seconds) * Math.log(2) / HALF_LIFE_SECONDS);
    }

    /** The use of a run that has lasted this long until now. */
    public static double ofRun(int load, double seconds) {
        return load * HALF_LIFE_SECONDS / Math.log(2) * (1 - leftAfter(seconds));
    }

    public int size() {
        return teams.length;
    }

    public String team(int position) {
        return teams[position];
    }

    public double use(int position) {
        return uses[position];
    }

    RecentUse plus(String team, double amount, double secondsSinceLast) {
        double left = leftAfter(secondsSinceLast);
        Map<String, Double> byTeam = byTeam();
        byTeam.replaceAll((same, use) -> use * left);
        byTeam.values().removeIf(use -> left < 1 && use < NEGLIGIBLE);
        // Every agent keeps the same few names, so one copy of each saves megabytes.
        byTeam.merge(team.intern(), amount, Double::sum);
        if (byTeam.size() > MOST_TEAMS) {
            byTeam.values().remove(Collections.min(byTeam.values()));
        }
        return new RecentUse(byTeam);
    }

    Map<String, Double> byTeam() {
        Map<String, Double> byTeam = new TreeMap<>();
        IntStream.range(0, size()).forEach(at -> byTeam.put(teams[at], uses[at]));
        return byTeam;
    }
}

package io.jenkins.plugins.fairlane.engine.history;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Each team's load-seconds on one agent, halved every hour. Only the heaviest users are kept. */
public final class RecentUse {
    public static final int MOST_TEAMS = 50;
    private static final double HALF_LIFE_SECONDS = 3600;
    private static final double NEGLIGIBLE = 1e-3;

    /** Parallel arrays, since every pass may read those of every agent. */
    private String[] teams = new String[0];

    private double[] uses = new double[0];
    private int size;

    /** The share of some use that is left after this long. */
    public static double leftAfter(double seconds) {
        return Math.exp(-Math.max(0, seconds) * Math.log(2) / HALF_LIFE_SECONDS);
    }

    /** The use of a run that has lasted this long until now. */
    public static double ofRun(int load, double seconds) {
        return load * HALF_LIFE_SECONDS / Math.log(2) * (1 - leftAfter(seconds));
    }

    public int size() {
        return size;
    }

    public String team(int position) {
        return teams[position];
    }

    public double use(int position) {
        return uses[position];
    }

    void add(String team, double amount, double secondsSinceLast) {
        double left = leftAfter(secondsSinceLast);
        for (int at = size - 1; at >= 0 && left < 1; at--) {
            uses[at] *= left;
            if (uses[at] < NEGLIGIBLE) {
                remove(at);
            }
        }
        int position = positionOf(team);
        uses[position] += amount;
        if (size > MOST_TEAMS) {
            Comparator<Integer> lightest = Comparator.comparingDouble(this::use).thenComparing(this::team);
            remove(IntStream.range(0, size).boxed().min(lightest).orElseThrow());
        }
    }

    void copyFrom(RecentUse other) {
        teams = other.teams.clone();
        uses = other.uses.clone();
        size = other.size;
    }

    Map<String, Double> save() {
        Map<String, Double> byTeam = new TreeMap<>();
        IntStream.range(0, size).forEach(at -> byTeam.put(teams[at], uses[at]));
        return byTeam;
    }

    private int positionOf(String team) {
        for (int at = 0; at < size; at++) {
            if (teams[at].equals(team)) {
                return at;
            }
        }
        if (size == teams.length) {
            teams = Arrays.copyOf(teams, size + 4);
            uses = Arrays.copyOf(uses, size + 4);
        }
        // Every agent keeps the same few names, so one copy of each saves megabytes.
        teams[size] = team.intern();
        uses[size] = 0;
        return size++;
    }

    private void remove(int position) {
        size--;
        teams[position] = teams[size];
        uses[position] = uses[size];
    }
}

package io.jenkins.plugins.fairlane.engine.history;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Each account's load-seconds on one agent, halved every hour. Only the heaviest users are kept. Immutable. */
public final class RecentUse {
    public static final int MOST_ACCOUNTS = 50;

    private static final double HALF_LIFE_SECONDS = 3600;
    private static final double NEGLIGIBLE = 1e-3;

    /** Parallel arrays, since every pass may read those of every agent. */
    private final String[] accounts;

    private final double[] uses;

    RecentUse(Map<String, Double> byAccount) {
        accounts = byAccount.keySet().toArray(String[]::new);
        uses = byAccount.values().stream().mapToDouble(Double::doubleValue).toArray();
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
        return accounts.length;
    }

    public String account(int position) {
        return accounts[position];
    }

    public double use(int position) {
        return uses[position];
    }

    RecentUse plus(String account, double amount, double secondsSinceLast) {
        double left = leftAfter(secondsSinceLast);
        Map<String, Double> byAccount = byAccount();
        byAccount.replaceAll((same, use) -> use * left);
        byAccount.values().removeIf(use -> left < 1 && use < NEGLIGIBLE);
        // Every agent keeps the same few names, so one copy of each saves megabytes.
        byAccount.merge(account.intern(), amount, Double::sum);
        if (byAccount.size() > MOST_ACCOUNTS) {
            byAccount.values().remove(Collections.min(byAccount.values()));
        }
        return new RecentUse(byAccount);
    }

    Map<String, Double> byAccount() {
        Map<String, Double> byAccount = new TreeMap<>();
        IntStream.range(0, size()).forEach(at -> byAccount.put(accounts[at], uses[at]));
        return byAccount;
    }
}

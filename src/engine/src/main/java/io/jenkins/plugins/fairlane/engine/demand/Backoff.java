package io.jenkins.plugins.fairlane.engine.demand;

import io.jenkins.plugins.fairlane.engine.snapshot.Provisioning;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * The labels for which one cloud is left alone for a while.
 *
 * <p>An agent that vanishes soon after its order is taken as refused by a quota. Room in a quota is common to all
 * labels, so those are retried in the order of the cloud's line, one for each sign of room. Any other failure is the
 * label's own, and concerns nobody else.
 */
final class Backoff {
    /** A raised cap sends no event. */
    private static final double FULL_SECONDS = 10;

    private static final double REFUSED_WITHIN_SECONDS = 10;
    private static final double FIRST_DELAY_SECONDS = 2;
    private static final double LONGEST_FOR_QUOTA = 30;
    private static final double LONGEST_FOR_LABEL = 300;

    /** After so many retries in vain, the first in line may be asking for more than the quota will ever have. */
    private static final int RETRIES_BEFORE_OTHERS = 4;

    /** From so many successes in a row, each allows two retries. */
    private static final int SUCCESSES_BEFORE_DOUBLING = 3;

    private final Set<String> full = new HashSet<>();
    private final Map<String, Failure> failures = new HashMap<>();
    /** The labels that the quota has refused, the one that it refused longest ago first. */
    private final Set<String> turns = new LinkedHashSet<>();

    private @Nullable String latestRefused;
    private @Nullable String outOfTurn;
    private double fullUntil;
    private double retryAt;
    private int retriesAllowed;
    private int failedRetries;
    private int successes;

    /** All are asked again together, so that the best is asked first. */
    void noRoom(String label, double now) {
        fullUntil = full.isEmpty() ? now + FULL_SECONDS : fullUntil;
        full.add(label);
    }

    boolean hasNoRoom(String label) {
        return full.contains(label);
    }

    Set<String> failing() {
        return failures.keySet();
    }

    /** Whether the label's next order competes for a quota. */
    boolean wasRefused(String label) {
        Failure failure = failures.get(label);
        return failure != null && failure.refused;
    }

    boolean isRetrying(String label) {
        Failure failure = failures.get(label);
        return failure != null && failure.isRetrying();
    }

    /** An agent has been deleted, or the cloud's settings have changed. */
    void roomFreed(boolean hadConnected) {
        full.clear();
        retriesAllowed += hadConnected && failures.values().stream().anyMatch(failure -> failure.refused) ? 1 : 0;
    }

    void ordered(String label, double now) {
        Failure failure = failures.get(label);
        if (failure != null) {
            failure.retried = now;
            outOfTurn = null;
            retriesAllowed = Math.max(0, retriesAllowed - (failure.refused ? 1 : 0));
        }
    }

    /** @param vanished whether the agent was deleted, rather than never brought or never connected */
    void failed(String label, double ordered, boolean vanished, double now) {
        Failure failure = failures.computeIfAbsent(label, absent -> new Failure());
        boolean retry = ordered >= failure.retried;
        if (failure.count > 0 && !retry) {
            // It was ordered together with one that has failed already.
            return;
        }
        failure.count++;
        failure.time = now;
        failure.retried = Double.POSITIVE_INFINITY;
        failure.refused = vanished && now - ordered < REFUSED_WITHIN_SECONDS && !failure.passedOver;
        if (failure.refused) {
            turns.remove(label);
            turns.add(label);
            latestRefused = label;
            failedRetries += retry ? 1 : 0;
            retryAt = now + delay(failedRetries, LONGEST_FOR_QUOTA);
            retriesAllowed = 0;
            successes = 0;
        }
    }

    void connected(String label, double ordered) {
        Failure failure = failures.get(label);
        if (failure != null && ordered >= failure.time) {
            failures.remove(label);
            if (failure.refused) {
                admitted(ordered);
            }
        }
    }

    /**
     * The labels that are not to be ordered now.
     *
     * @param line the labels that wait for this cloud, best first
     */
    Map<String, Provisioning.Denial> denials(Collection<String> line, Predicate<String> waitedFor, double now) {
        if (now >= fullUntil || fullUntil - now > FULL_SECONDS) {
            full.clear();
        }
        failures.keySet().removeIf(waitedFor.negate());
        turns.removeIf(label -> !wasRefused(label));
        for (Failure failure : failures.values()) {
            if (failure.refused && now - failure.retried >= REFUSED_WITHIN_SECONDS) {
                failure.refused = false;
                admitted(failure.retried);
            }
        }
        Map<String, Provisioning.Denial> denials = new HashMap<>();
        full.forEach(label -> denials.put(label, Provisioning.Denial.NO_ROOM));
        List<String> due = dueUnderQuota(line, now);
        failures.forEach((label, failure) -> {
            if (failure.isRetrying() || (failure.refused ? !due.contains(label) : now < failure.retryAt())) {
                denials.put(label, new Provisioning.Denial(failure.count));
            }
        });
        return denials;
    }

    /** When the mere passing of time next changes the denials. */
    double nextChange(double now) {
        DoubleStream ofFailures = failures.values().stream()
                .flatMapToDouble(failure -> failure.refused
                        ? DoubleStream.of(retryAt, failure.retried + REFUSED_WITHIN_SECONDS)
                        : DoubleStream.of(failure.retryAt()));
        return DoubleStream.concat(ofFailures, DoubleStream.of(full.isEmpty() ? now : fullUntil))
                .filter(time -> time > now)
                .min()
                .orElse(Double.POSITIVE_INFINITY);
    }

    private List<String> dueUnderQuota(Collection<String> line, double now) {
        if (failures.values().stream().noneMatch(failure -> failure.refused)) {
            retriesAllowed = 0;
            failedRetries = 0;
            return List.of();
        }
        List<String> refused = line.stream()
                .filter(label -> wasRefused(label) && !isRetrying(label))
                .toList();
        boolean underWay = failures.values().stream().anyMatch(failure -> failure.refused && failure.isRetrying());
        if (retriesAllowed > 0 || underWay || refused.isEmpty()) {
            return refused.subList(0, Math.min(retriesAllowed, refused.size()));
        }
        // Another label's turn follows a failure of the first at once, which leaves little time for room to come
        // between.
        if (failedRetries >= RETRIES_BEFORE_OTHERS && refused.get(0).equals(latestRefused)) {
            outOfTurn = turns.stream()
                    .filter(label -> !label.equals(latestRefused) && refused.contains(label))
                    .findFirst()
                    .orElse(null);
            latestRefused = null;
        }
        if (outOfTurn != null && refused.contains(outOfTurn)) {
            return List.of(outOfTurn);
        }
        return now >= retryAt ? refused.subList(0, 1) : List.of();
    }

    /** The quota has let in an order of that time. One that it kept refusing just before is too large for it. */
    private void admitted(double ordered) {
        for (Failure failure : failures.values()) {
            if (failure.refused
                    && failure.count > RETRIES_BEFORE_OTHERS
                    && ordered >= failure.time
                    && ordered - failure.time < FIRST_DELAY_SECONDS) {
                failure.refused = false;
                failure.passedOver = true;
            }
        }
        failedRetries = 0;
        retriesAllowed += ++successes < SUCCESSES_BEFORE_DOUBLING ? 1 : 2;
    }

    private static double delay(int doublings, double longest) {
        return Math.min(longest, Math.scalb(FIRST_DELAY_SECONDS, doublings));
    }

    /** One label's agents have failed to start. */
    private static final class Failure {
        private int count;
        private double time;
        private double retried = Double.POSITIVE_INFINITY;
        private boolean refused;
        private boolean passedOver;

        boolean isRetrying() {
            return Double.isFinite(retried);
        }

        double retryAt() {
            return time + delay(count - 1, LONGEST_FOR_LABEL);
        }
    }
}

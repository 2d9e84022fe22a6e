package io.jenkins.plugins.fairlane.status;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/**
 * For how long each reason has held in one wait. It changes only when the reason does. Its components' names are stored.
 *
 * @param earlier the seconds of the reasons that have ended, in the order in which they first held
 * @param reason the present one, which holds from where those end
 * @param agents the key of its {@link AgentUse}; empty until it has had a place in the queue
 */
record ReasonTimes(double since, Map<String, Double> earlier, String reason, String agents) {
    /** Stands for the shortest reasons of a wait that had many. */
    static final String OTHERS = "waits for other reasons";

    static final int MOST_REASONS = 8;

    ReasonTimes {
        Objects.requireNonNull(earlier);
        Objects.requireNonNull(reason);
        Objects.requireNonNull(agents);
    }

    static ReasonTimes of(double since, String reason) {
        return new ReasonTimes(since, Map.of(), reason, "");
    }

    ReasonTimes because(String next, double time) {
        if (next.equals(reason)) {
            return this;
        }
        // The clock may have been set back while Jenkins was down.
        return new ReasonTimes(since, over(Math.max(time - since, Largest.sum(earlier))), next, agents);
    }

    ReasonTimes on(String key) {
        return key.equals(agents) ? this : new ReasonTimes(since, earlier, reason, key);
    }

    /** The seconds of each reason in a wait of this length, which they add up to. */
    Map<String, Double> over(double seconds) {
        Map<String, Double> parts = new LinkedHashMap<>();
        double left = seconds;
        for (Map.Entry<String, Double> part : earlier.entrySet()) {
            parts.put(part.getKey(), Math.min(left, part.getValue()));
            left -= Math.min(left, part.getValue());
        }
        parts.merge(reason, left, Double::sum);
        parts.values().removeIf(length -> length <= 0);
        return Largest.withRest(parts, MOST_REASONS, OTHERS);
    }
}

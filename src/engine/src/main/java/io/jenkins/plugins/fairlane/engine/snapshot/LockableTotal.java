package io.jenkins.plugins.fairlane.engine.snapshot;

import java.util.HashMap;
import java.util.Map;

/**
 * What Lockable Resources leaves of a resource. It stays the same while the resource's holders lock and unlock.
 *
 * @param all how many lockable resources have its label
 * @param usable how many of those are free, or locked by its holders
 * @param lockedFor by the id of a waiting task, how many its build has locked already; they are not among the usable
 */
public record LockableTotal(State state, int all, int usable, Map<String, Long> lockedFor) {
    /** As they are once nothing is reserved or locked by others. */
    public static Map<String, LockableTotal> atBest(Map<String, LockableTotal> totals) {
        Map<String, LockableTotal> best = new HashMap<>(totals);
        best.replaceAll((resource, total) -> new LockableTotal(total.state, total.all, total.all, total.lockedFor));
        return best;
    }

    /** Whether the label has been read. If not, none is usable. */
    public enum State {
        READ,
        NOT_READ_YET,
        NO_PLUGIN
    }
}

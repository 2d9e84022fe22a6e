package io.jenkins.plugins.fairlane.queue;

import hudson.model.Queue;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A plan in the form that the dispatchers and the balancer look up, in constant time, by queue item. */
final class Verdicts {
    /** Has no opinion on any item. */
    static final Verdicts STOCK = new Verdicts(0);

    private final Map<Long, Verdict> byItem;

    Verdicts(int size) {
        byItem = new HashMap<>(2 * size);
    }

    void put(Queue.Item item, Verdict verdict) {
        byItem.put(item.getId(), verdict);
    }

    /** Null for an item that is left to stock Jenkins, or that no plan has seen. */
    @Nullable
    Verdict of(long itemId) {
        return byItem.get(itemId);
    }

    /**
     * @param agent where the item starts in this pass, if it does
     * @param position its place among this pass's starts
     * @param cause what every other agent is told
     */
    record Verdict(@Nullable String agent, int position, Held cause, boolean parked) {
        static Verdict start(String agent, int position) {
            return new Verdict(agent, position, Held.SHORTLY, false);
        }

        static Verdict hold(Held cause, boolean parked) {
            return new Verdict(null, Integer.MAX_VALUE - 1, cause, parked);
        }
    }
}

package io.jenkins.plugins.fairlane.queue;

import org.jspecify.annotations.Nullable;

/** A plan in the form that the dispatchers and the balancer look up, in constant time, by queue item. */
final class Verdicts {
    /** Has no opinion on any item. */
    static final Verdicts STOCK = new Verdicts(0);

    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    // An open hash table: a map's boxes and nodes, made anew for the whole queue, would be a quarter of a pass.
    private final long[] itemIds;
    private final @Nullable Verdict[] verdicts;

    /** @param most how many items it may be given */
    Verdicts(int most) {
        int slots = 4 * Integer.highestOneBit(most + 1);
        itemIds = new long[slots];
        verdicts = new Verdict[slots];
    }

    void put(long itemId, Verdict verdict) {
        int slot = slotOf(itemId);
        itemIds[slot] = itemId;
        verdicts[slot] = verdict;
    }

    /** Null for an item that is left to stock Jenkins, or that no plan has seen. */
    @Nullable
    Verdict of(long itemId) {
        return verdicts[slotOf(itemId)];
    }

    private int slotOf(long itemId) {
        int mask = itemIds.length - 1;
        int slot = (int) (itemId * GOLDEN_RATIO >>> Long.numberOfLeadingZeros(mask));
        while (verdicts[slot] != null && itemIds[slot] != itemId) {
            slot = (slot + 1) & mask;
        }
        return slot;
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

package io.jenkins.plugins.fairlane.queue;

import org.jspecify.annotations.Nullable;

/** A plan in the form that the dispatchers and the balancer look up, in constant time, by queue item. */
final class Instructions {
    /** Has no opinion on any item. */
    static final Instructions STOCK = new Instructions(0);

    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    // An open hash table: a map's boxes and nodes, made anew for the whole queue, would be a quarter of a pass.
    private final long[] itemIds;
    private final @Nullable Instruction[] instructions;

    private boolean hasStarts;
    private boolean parksAny;
    private int size;

    /** @param most how many items it may be given */
    Instructions(int most) {
        int slots = 4 * Integer.highestOneBit(most + 1);
        itemIds = new long[slots];
        instructions = new Instruction[slots];
    }

    /** Whether any item is to start. */
    boolean hasStarts() {
        return hasStarts;
    }

    boolean parksAny() {
        return parksAny;
    }

    void put(long itemId, Instruction instruction) {
        hasStarts |= instruction.agent() != null;
        parksAny |= instruction.parked();
        size++;
        int slot = slotOf(itemId);
        itemIds[slot] = itemId;
        instructions[slot] = instruction;
    }

    /** Null for an item that is left to stock Jenkins, or that no plan has seen. */
    @Nullable
    Instruction of(long itemId) {
        return instructions[slotOf(itemId)];
    }

    int size() {
        return size;
    }

    boolean parks(long itemId) {
        Instruction instruction = of(itemId);
        return instruction != null && instruction.parked();
    }

    private int slotOf(long itemId) {
        int mask = itemIds.length - 1;
        int slot = (int) (itemId * GOLDEN_RATIO >>> Long.numberOfLeadingZeros(mask));
        while (instructions[slot] != null && itemIds[slot] != itemId) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    /**
     * @param agent where the item starts in this pass, if it does
     * @param position its place among this pass's starts
     * @param cause what every other agent is told
     */
    record Instruction(@Nullable String agent, int position, Blockage cause, boolean parked) {
        static Instruction start(String agent, int position) {
            return new Instruction(agent, position, Blockage.SHORTLY, false);
        }

        static Instruction hold(Blockage cause, boolean parked) {
            return new Instruction(null, Integer.MAX_VALUE - 1, cause, parked);
        }
    }
}

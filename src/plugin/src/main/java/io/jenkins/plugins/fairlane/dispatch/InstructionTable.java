package io.jenkins.plugins.fairlane.dispatch;

import io.jenkins.plugins.fairlane.dispatch.Instructions.Instruction;
import org.jspecify.annotations.Nullable;

/** An open hash table by item id: a map's boxes and nodes, made anew for the whole queue, would be a quarter of a pass. */
final class InstructionTable {
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private final long[] itemIds;
    private final @Nullable Instruction[] instructions;
    private boolean hasStarts;
    private boolean parksAny;
    private int size;

    /** @param most how many items it may be given */
    InstructionTable(int most) {
        int slots = 4 * Integer.highestOneBit(most + 1);
        itemIds = new long[slots];
        instructions = new Instruction[slots];
    }

    void put(long itemId, Instruction instruction) {
        hasStarts |= instruction.agent() != null;
        parksAny |= instruction.parked();
        size++;
        int slot = slotOf(itemId);
        itemIds[slot] = itemId;
        instructions[slot] = instruction;
    }

    @Nullable
    Instruction get(long itemId) {
        return instructions[slotOf(itemId)];
    }

    boolean hasStarts() {
        return hasStarts;
    }

    boolean parksAny() {
        return parksAny;
    }

    int size() {
        return size;
    }

    private int slotOf(long itemId) {
        int mask = itemIds.length - 1;
        int slot = (int) (itemId * GOLDEN_RATIO >>> Long.numberOfLeadingZeros(mask));
        while (instructions[slot] != null && itemIds[slot] != itemId) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }
}

package io.jenkins.plugins.fairlane.dispatch;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** A plan in the form that the dispatchers and the balancer look up, in constant time, by queue item. */
@Restricted(NoExternalUse.class)
public final class Instructions {
    /** Has no opinion on any item. */
    public static final Instructions STOCK = of(new InstructionTable(0));

    private final Supplier<InstructionTable> source;
    private final boolean hasStarts;
    private final boolean parksAny;
    private final int size;
    private volatile @Nullable InstructionTable table;

    private Instructions(Supplier<InstructionTable> source, boolean hasStarts, boolean parksAny, int size) {
        this.source = source;
        this.hasStarts = hasStarts;
        this.parksAny = parksAny;
        this.size = size;
    }

    static Instructions of(InstructionTable table) {
        return new Instructions(() -> table, table.hasStarts(), table.parksAny(), table.size());
    }

    /** For a plan that starts and parks nothing. While every executor is busy, nobody asks for its table. */
    static Instructions holding(int size, Supplier<InstructionTable> source) {
        return new Instructions(source, false, false, size);
    }

    /** Whether any item is to start. */
    public boolean hasStarts() {
        return hasStarts;
    }

    public boolean parksAny() {
        return parksAny;
    }

    /** Null for an item that is left to stock Jenkins, or that no plan has seen. */
    public @Nullable Instruction of(long itemId) {
        InstructionTable made = table;
        if (made == null) {
            made = source.get();
            table = made;
        }
        return made.get(itemId);
    }

    public int size() {
        return size;
    }

    public boolean parks(long itemId) {
        Instruction instruction = parksAny ? of(itemId) : null;
        return instruction != null && instruction.parked();
    }

    /**
     * @param agent where the item starts in this pass, if it does
     * @param position its place among this pass's starts
     * @param cause what every other agent is told
     */
    public record Instruction(@Nullable String agent, int position, Blockage cause, boolean parked) {
        static Instruction start(String agent, int position) {
            return new Instruction(agent, position, Blockage.SHORTLY, false);
        }

        static Instruction hold(Blockage cause, boolean parked) {
            return new Instruction(null, Integer.MAX_VALUE - 1, cause, parked);
        }
    }
}

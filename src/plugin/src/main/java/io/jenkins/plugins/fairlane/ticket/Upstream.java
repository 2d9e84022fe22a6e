package io.jenkins.plugins.fairlane.ticket;

import hudson.model.Action;
import hudson.model.InvisibleAction;
import hudson.model.Queue;
import hudson.model.queue.FoldableAction;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Marks a build that another one waits for, or may come to wait for. */
@Restricted(NoExternalUse.class)
public final class Upstream extends InvisibleAction implements FoldableAction {
    /** Stands for a freestyle build step's request until that has a queue item. */
    static final Upstream BUILD_STEP = new Upstream(null, null, null, false, null);

    private final @Nullable String block;
    private final @Nullable Integer priority;
    private final @Nullable Integer granted;
    private final boolean untilStart;
    private final @Nullable Long triggeredItem;

    /**
     * @param block the id of the task that holds an executor meanwhile
     * @param priority the priority to inherit
     * @param granted as much of that as the administrator gave or allowed; null in what an earlier version has stored
     * @param untilStart whether the other build waits only for this one to start
     * @param triggeredItem set if the block is whichever of {@link Triggers} waits for that queue item
     */
    Upstream(
            @Nullable String block,
            @Nullable Integer priority,
            @Nullable Integer granted,
            boolean untilStart,
            @Nullable Long triggeredItem) {
        this.block = block;
        this.priority = priority;
        this.granted = granted;
        this.untilStart = untilStart;
        this.triggeredItem = triggeredItem;
    }

    /** False once the freestyle builds that queued it have ended. */
    public boolean mayBeAwaited() {
        return priority != null || triggeredItem == null || Triggers.get().watches(triggeredItem);
    }

    @Nullable
    String block() {
        return block;
    }

    @Nullable
    Integer priority() {
        return priority;
    }

    @Nullable
    Integer granted() {
        return granted;
    }

    boolean untilStart() {
        return untilStart;
    }

    @Nullable
    Long triggeredItem() {
        return triggeredItem;
    }

    Upstream withBlock(@Nullable String waiting) {
        return Objects.equals(waiting, block)
                ? this
                : new Upstream(waiting, priority, granted, untilStart, triggeredItem);
    }

    /** What it stands for on the item that its request has got. On the thread that made the request. */
    Upstream on(Queue.Item item) {
        if (this != BUILD_STEP) {
            return this;
        }
        Triggers.get().watch(item);
        return new Upstream(null, null, null, false, item.getId());
    }

    /** Jenkins merges equal requests for a job, and the one that is already queued is then waited for. */
    @Override
    public void foldIntoExisting(Queue.Item item, Queue.Task owner, List<Action> otherActions) {
        Hook.SUBMISSION.run(() -> {
            Upstream earlier = item.getAction(Upstream.class);
            Upstream merged = earlier == null ? on(item) : earlier.and(on(item));
            item.replaceAction(merged);
            Ticket ticket = Ticket.of(item);
            if (ticket != null) {
                StateWriter.postAndPass(() -> ticket.update(state -> state.from(state.origin(), merged)));
            }
        });
    }

    /** A task has one parent: the first block that is sure to wait, or else one that may. */
    private Upstream and(Upstream later) {
        Upstream parent = later.certainty() > certainty() ? later : this;
        Upstream donor = priority == null ? later : this;
        return new Upstream(parent.block, donor.priority, donor.granted, parent.untilStart, parent.triggeredItem);
    }

    private int certainty() {
        if (triggeredItem != null) {
            return 1;
        }
        return block == null ? 0 : 2;
    }
}

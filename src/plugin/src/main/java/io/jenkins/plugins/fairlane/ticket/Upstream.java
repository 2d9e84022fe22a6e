package io.jenkins.plugins.fairlane.ticket;

import hudson.model.Action;
import hudson.model.InvisibleAction;
import hudson.model.Queue;
import hudson.model.queue.FoldableAction;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Marks a build that another one waits for. */
@Restricted(NoExternalUse.class)
public final class Upstream extends InvisibleAction implements FoldableAction {
    private final @Nullable String block;
    private final @Nullable Integer priority;
    private final boolean untilStart;

    /**
     * @param block the id of the task that holds an executor meanwhile
     * @param priority the priority to inherit
     * @param untilStart whether the other build waits only for this one to start
     */
    Upstream(@Nullable String block, @Nullable Integer priority, boolean untilStart) {
        this.block = block;
        this.priority = priority;
        this.untilStart = untilStart;
    }

    @Nullable
    String block() {
        return block;
    }

    @Nullable
    Integer priority() {
        return priority;
    }

    boolean untilStart() {
        return untilStart;
    }

    /** Jenkins merges equal requests for a job, and the one that is already queued is then waited for. */
    @Override
    public void foldIntoExisting(Queue.Item item, Queue.Task owner, List<Action> otherActions) {
        if (item.getAction(Upstream.class) == null) {
            item.addAction(this);
            Ticket ticket = Ticket.of(item);
            if (ticket != null) {
                StateWriter.post(() -> ticket.update(state -> state.from(state.origin(), this)));
            }
        }
    }
}

package io.jenkins.plugins.fairlane.ticket;

import hudson.Extension;
import hudson.model.AbstractProject;
import hudson.model.Action;
import hudson.model.InvisibleAction;
import hudson.model.Queue;
import hudson.model.Run;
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

    /** The id of the task that holds an executor meanwhile. */
    final @Nullable String block;
    /** The priority to inherit. */
    final @Nullable Integer priority;
    /** As much of that as the administrator gave or allowed; null in what an earlier version has stored. */
    final @Nullable Integer granted;
    /** Whether the other build waits only for this one to start. */
    final boolean untilStart;
    /** Set if the block is whichever of {@link Triggers} waits for that queue item. */
    final @Nullable Long triggeredItem;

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

    /** Null unless another build waits for this one's end. */
    static @Nullable Upstream of(Run<?, ?> run) {
        Upstream upstream = run.getAction(Upstream.class);
        return upstream == null || upstream.untilStart ? null : upstream;
    }

    /** False once the freestyle builds that queued it have ended. */
    public boolean mayBeAwaited() {
        return priority != null || triggeredItem == null || Triggers.get().watches(triggeredItem);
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

    /** Marks builds that are queued by one which will or may wait for them. */
    @Extension
    public static final class Marker extends Queue.QueueDecisionHandler {
        @Override
        public boolean shouldSchedule(Queue.Task task, List<Action> actions) {
            Hook.SUBMISSION.run(() -> {
                Upstream upstream = StepWatcher.get().takeUpstream(actions);
                upstream = upstream == null ? ofCurrentBuild(task) : upstream;
                // Plugins that repeat a build may copy its actions.
                actions.removeIf(Upstream.class::isInstance);
                if (upstream != null && TicketOffice.isOpen()) {
                    actions.add(upstream);
                }
            });
            return true;
        }

        /** Nothing says beforehand whether a freestyle build step will wait. A matrix build does, for its configurations. */
        private static @Nullable Upstream ofCurrentBuild(Queue.Task task) {
            Run<?, ?> build = Triggers.currentBuild();
            if (build == null) {
                return null;
            }
            if (build.getAction(Ticket.class) != null) {
                return BUILD_STEP;
            }
            return task instanceof AbstractProject<?, ?> child
                            && child != build.getParent()
                            && child.getRootProject() == build.getParent()
                    ? of(build)
                    : null;
        }
    }
}

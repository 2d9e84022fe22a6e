package io.jenkins.plugins.fairlane.queue;

import hudson.model.Job;
import hudson.model.Queue;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.controller.TaskLabel;
import io.jenkins.plugins.fairlane.pipeline.Blocks;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.ticket.TaskState;
import io.jenkins.plugins.fairlane.ticket.TicketOffice;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;

/** Keeps parked items blocked, and gathers them early in each pass, since Jenkins shows the sorter only the others. */
final class ParkedItems {
    private final List<Queue.Item> gathered = new ArrayList<>();
    /** For each job that runs one build at a time, the first of its items that is parked. */
    private final Map<Queue.Task, Long> firstBuilds = new HashMap<>();
    /** The items that were hidden for want of a plan, in this pass and in the one before. */
    private Set<Long> hidden = new HashSet<>();

    private Set<Long> hiddenBefore = Set.of();

    /** The thread of a pass that has begun and has not planned yet. */
    private volatile @Nullable Thread gathering;

    private int blocked;

    void beginGathering(int blockedItems) {
        blocked = blockedItems;
        gathered.clear();
        firstBuilds.clear();
        hiddenBefore = hidden;
        hidden = new HashSet<>();
        gathering = Thread.currentThread();
    }

    /** How many items were blocked when the pass began. */
    int blocked() {
        return blocked;
    }

    boolean isGathering() {
        return gathering == Thread.currentThread();
    }

    List<Queue.Item> endGathering() {
        gathering = null;
        return gathered;
    }

    /** Null unless the item is to be blocked. */
    @Nullable
    Blockage check(Queue.Item item, Instructions latest) {
        Instructions.Instruction instruction = latest.parksAny() ? latest.of(item.getId()) : null;
        Blockage cause = instruction != null && instruction.parked() ? instruction.cause() : null;
        if (!isGathering()) {
            return cause;
        }
        if (waitsForEarlierBuild(item)) {
            return Blockage.BEHIND_EARLIER_BUILD;
        }
        // One that was hidden before and still has no instruction could not be planned, and is stock Jenkins'.
        if (instruction == null
                && latest != Instructions.STOCK
                && !hiddenBefore.contains(item.getId())
                && isHiddenUntilPlanned(item)
                && latest.of(item.getId()) == null) {
            hidden.add(item.getId());
            cause = Blockage.SHORTLY;
        }
        if (cause != null) {
            gathered.add(item);
            if (runsOneAtATime(item)) {
                firstBuilds.putIfAbsent(item.task, item.getId());
            }
        }
        return cause;
    }

    /** Core keeps a job's builds in order by looking at the buildable items, where it misses a parked one. */
    private boolean waitsForEarlierBuild(Queue.Item item) {
        Long earlier = firstBuilds.isEmpty() ? null : firstBuilds.get(item.task);
        return earlier != null && earlier != item.getId();
    }

    /** A cloud could glimpse a new item that is beyond a cap, and provision for it. */
    private static boolean isHiddenUntilPlanned(Queue.Item item) {
        if (Jenkins.get().clouds.isEmpty() || !TicketOffice.needsExecutor(item) || Blocks.isResumed(item.task)) {
            return false;
        }
        TaskState state = StateWriter.call(() -> TicketOffice.ticketOf(item)).state();
        return !state.spansAgents()
                && state.specAnywhere(FairlaneSettings.get().policy()).capped()
                && new TaskLabel(item.getAssignedLabel()).inCloud()
                && !isBehindVisibleBuild(item);
    }

    /** Core will block such an item, so it must not be planned. */
    private static boolean isBehindVisibleBuild(Queue.Item item) {
        return runsOneAtATime(item)
                && Jenkins.get().getQueue().getItems(item.task).stream()
                        .anyMatch(Queue.BuildableItem.class::isInstance);
    }

    private static boolean runsOneAtATime(Queue.Item item) {
        return item.task instanceof Job<?, ?> && !item.task.isConcurrentBuild();
    }
}

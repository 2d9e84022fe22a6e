package io.jenkins.plugins.fairlane.queue;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.Node;
import hudson.model.Queue;
import hudson.model.queue.CauseOfBlockage;
import hudson.model.queue.QueueSorter;
import io.jenkins.plugins.fairlane.controller.AgentNames;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.ticket.TicketOffice;
import java.util.Comparator;
import java.util.List;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * The state that the sorter, the dispatchers and the balancer share during a pass of Jenkins' queue. If any of them
 * fails, the rest of that pass is stock Jenkins', and the next pass tries again.
 */
@Extension
@Restricted(NoExternalUse.class)
public final class QueueHooks {
    private static final Blockage STARTING_UP = new Blockage(new Reason.Resuming());

    private final Problems problems = Problems.get();
    private final ParkedItems parked = new ParkedItems();
    private volatile Instructions instructions = Instructions.STOCK;
    private volatile @Nullable PlanningSorter sorter;

    static QueueHooks get() {
        return ExtensionList.lookupSingleton(QueueHooks.class);
    }

    /** Takes the queue's one slot for a sorter. Whoever had it sorts only when Fairlane does not. */
    synchronized void takeSorterSlot(Queue queue) {
        QueueSorter incumbent = queue.getSorter();
        if (incumbent != null) {
            Overlaps.sorter(incumbent);
        }
        PlanningSorter own = new PlanningSorter(this, incumbent);
        sorter = own;
        queue.setSorter(own);
    }

    /** A sorter that was displaced may still be called by the one that displaced it. */
    boolean isCurrent(PlanningSorter candidate) {
        return sorter == candidate;
    }

    void passBegins() {
        parked.beginGathering();
        if (!enforced()) {
            instructions = Instructions.STOCK;
        }
    }

    /** Plans, and puts the starts first, in order. False if the pass is left to stock Jenkins. */
    boolean plan(List<Queue.BuildableItem> buildable) {
        List<Queue.Item> parkedInThisPass = parked.endGathering();
        try {
            problems.enter(Hook.SORTER);
            Instructions planned = Scheduler.get().plan(buildable, parkedInThisPass, instructions);
            if (planned != Instructions.STOCK) {
                buildable.sort(Comparator.comparingInt(item -> position(item, planned)));
            }
            instructions = planned;
        } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError failure) {
            fallBack(Hook.SORTER, failure);
        }
        if (instructions == Instructions.STOCK && !parkedInThisPass.isEmpty()) {
            Jenkins.get().getQueue().scheduleMaintenance();
        }
        return instructions != Instructions.STOCK;
    }

    @Nullable
    CauseOfBlockage canRun(Queue.Item item) {
        try {
            problems.enter(Hook.CAN_RUN);
            reclaimSorterSlot();
            return parked.check(item, instructions);
        } catch (RuntimeException | LinkageError failure) {
            fallBack(Hook.CAN_RUN, failure);
            return null;
        }
    }

    @Nullable
    CauseOfBlockage canTake(Node node, Queue.BuildableItem item) {
        try {
            problems.enter(Hook.CAN_TAKE);
            Instructions.Instruction instruction = instructions.of(item.getId());
            if (instruction == null) {
                // Jenkins loads its queue, and may run it, before plugins can install a sorter.
                return sorter == null && enforced() && !TicketOffice.isResumed(item) ? STARTING_UP : null;
            }
            return instruction.agent() != null && instruction.agent().equals(AgentNames.of(node))
                    ? null
                    : instruction.cause();
        } catch (RuntimeException | LinkageError failure) {
            fallBack(Hook.CAN_TAKE, failure);
            return null;
        }
    }

    /** The agent on which the item starts in this pass; null if it has none, or is left to stock Jenkins. */
    @Nullable
    String plannedAgent(Queue.Item item) {
        Instructions.Instruction instruction = instructions.of(item.getId());
        return instruction == null ? null : instruction.agent();
    }

    void fallBack(Hook hook, Throwable failure) {
        instructions = Instructions.STOCK;
        problems.fellBack(hook, failure);
    }

    /** Resumed blocks first, then the planned starts; what is left to stock Jenkins takes only what they leave. */
    private static int position(Queue.Item item, Instructions planned) {
        Instructions.Instruction instruction = planned.of(item.getId());
        if (instruction == null) {
            return TicketOffice.isResumed(item) ? -1 : Integer.MAX_VALUE;
        }
        return instruction.position();
    }

    /** Some plugins replace the sorter at run time. This pass then has no plan, and is stock Jenkins'. */
    private void reclaimSorterSlot() {
        Queue queue = Jenkins.get().getQueue();
        if (sorter != null && queue.getSorter() != sorter) {
            instructions = Instructions.STOCK;
            parked.endGathering();
            takeSorterSlot(queue);
            queue.scheduleMaintenance();
        }
    }

    private static boolean enforced() {
        return FairlaneSettings.get().policy().enforced();
    }
}

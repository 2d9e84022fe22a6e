package io.jenkins.plugins.fairlane.hooks;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.init.InitMilestone;
import hudson.init.Initializer;
import hudson.model.Node;
import hudson.model.Queue;
import hudson.model.queue.CauseOfBlockage;
import hudson.model.queue.QueueListener;
import hudson.model.queue.QueueSorter;
import hudson.model.queue.QueueTaskDispatcher;
import io.jenkins.plugins.fairlane.controller.AgentNames;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.dispatch.Blockage;
import io.jenkins.plugins.fairlane.dispatch.Dispatch;
import io.jenkins.plugins.fairlane.dispatch.JenkinsGatekeeper;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.pipeline.Blocks;
import io.jenkins.plugins.fairlane.queue.Housekeeping;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.ticket.Resumption;
import io.jenkins.plugins.fairlane.ticket.TicketOffice;
import java.util.List;
import java.util.function.Supplier;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * The state that the sorter, the dispatchers and the balancer share during a pass of Jenkins' queue. If any of them
 * fails, the rest of that pass is stock Jenkins', but for what {@link UnplannedItems} holds. The next pass tries again.
 */
@Extension
@Restricted(NoExternalUse.class)
public final class QueueHooks {
    private final ParkedItems parked = new ParkedItems();

    /** Null while the pass is left to stock Jenkins. */
    private volatile @Nullable Dispatch dispatch;

    /** Jenkins asks about one item for each agent in turn. */
    private volatile @Nullable Answer latest;

    private volatile @Nullable PlanningSorter sorter;

    /** How many there were when the pass began. */
    private int blockedItems;

    public static QueueHooks get() {
        return ExtensionList.lookupSingleton(QueueHooks.class);
    }

    @Initializer(after = InitMilestone.JOB_CONFIG_ADAPTED, fatal = false)
    public static void install() {
        Queue queue = Jenkins.get().getQueue();
        QueueHooks hooks = get();
        Overlaps overlaps = Overlaps.get();
        try {
            boolean hasRunBefore = Housekeeping.get().restore();
            FairlaneSettings.get().refreshViews();
            Resumption.get().begin();
            queue.setLoadBalancer(new PlanBalancer(hooks, queue.getLoadBalancer()));
            overlaps.balancerInstalled();
            // Core does this at the same milestone, and only while the slot is empty.
            QueueSorter.installDefaultQueueSorter();
            // Enforcing would drop the other plugin's priorities on the spot.
            FairlaneSettings.get()
                    .decideFirstInstall(!hasRunBefore && !overlaps.find().isEmpty());
        } finally {
            // A pass that began without the sorter and found it installed would let everything through unplanned.
            StateWriter.write(() -> hooks.takeSorterSlot(queue));
            StateWriter.requestPass();
        }
        overlaps.warn();
    }

    /** Whether the queue goes by plans, and they cover all that waits for the label. */
    public boolean plansAllOf(String label) {
        boolean beforeFirstPass =
                Scheduler.get().report() == null && Problems.get().fallbacks() == 0;
        return enforced() && (beforeFirstPass || !isStock()) && !Scheduler.get().leavesToStock(label);
    }

    /** Takes the queue's one slot for a sorter. Whoever had it sorts what Fairlane does not start. */
    private void takeSorterSlot(Queue queue) {
        sorter = new PlanningSorter(queue.getSorter());
        queue.setSorter(sorter);
    }

    /** The sorter that Fairlane's has displaced, or is about to. */
    @Nullable
    QueueSorter incumbent() {
        PlanningSorter own = sorter;
        return own == null ? Jenkins.get().getQueue().getSorter() : own.incumbent;
    }

    /** Whether Fairlane keeps the item waiting, or has yet to plan it in this pass. Never one that Jenkins may start. */
    boolean holds(Queue.Item item) {
        Dispatch planned = dispatch;
        boolean inPass = planned != null || parked.isGathering();
        if (isMixed(planned) && !(inPass && EnforcedAgents.includeAllOf(item))) {
            return false;
        }
        return planned == null || planned.of(item) == null
                ? parked.isGathering() || answer(item).cause() != null
                : !planned.startsShortly(item);
    }

    /** Whether this pass is left to stock Jenkins. */
    boolean isStock() {
        return dispatch == null;
    }

    private @Nullable CauseOfBlockage canRun(Queue.Item item) {
        // Jenkins asks about every item once more after the plan is made.
        Dispatch planned = dispatch;
        boolean plain = planned == null
                ? !TicketOffice.isOpen()
                : !planned.parksAny() && !parked.isGathering() && hasSorterSlot();
        return plain
                ? null
                : guard(Hook.CAN_RUN, () -> {
                    reclaimSorterSlot();
                    return parked.check(item, dispatch);
                });
    }

    private @Nullable CauseOfBlockage canTake(Node node, Queue.BuildableItem item) {
        if (sorter == null) {
            // Jenkins loads its queue, and may run it, before plugins can install a sorter.
            return enforced() && !Blocks.isResumed(item.task) ? Blockage.RESUMING : null;
        }
        Answer answer = answer(item);
        if (answer.agent() != null) {
            return answer.agent().equals(AgentNames.of(node)) ? null : answer.cause();
        }
        return answer.everywhere() || isEnforcedOn(node, answer.source()) ? answer.cause() : null;
    }

    private boolean isEnforcedOn(Node node, @Nullable Dispatch planned) {
        Host host = planned == null ? null : planned.fleet().host(AgentNames.of(node));
        return host != null ? host.enforced() : Hook.SUBMISSION.call(() -> EnforcedAgents.includes(node), () -> false);
    }

    /** The agent on which the item starts in this pass; null if it has none, or is left to stock Jenkins. */
    @Nullable
    String plannedAgent(Queue.Item item) {
        return answer(item).agent();
    }

    /** If the work fails, the rest of the pass is stock Jenkins' and the result is null. */
    <T> @Nullable T guard(Hook hook, Supplier<@Nullable T> work) {
        return hook.call(work::get, () -> {
            dispatch = null;
            return null;
        });
    }

    private Answer answer(Queue.Item item) {
        Dispatch planned = dispatch;
        Answer answer = latest;
        if (answer == null || answer.itemId() != item.getId() || answer.source() != planned) {
            Dispatch.Instruction instruction = planned == null ? null : guard(Hook.CAN_TAKE, () -> planned.of(item));
            Blockage cause = instruction == null ? UnplannedItems.check(item) : instruction.cause();
            // A block that has started already must start nowhere a second time.
            boolean everywhere = cause == null || cause == Blockage.LEFT_OVER || !isMixed(planned);
            answer = new Answer(
                    item.getId(), planned, instruction == null ? null : instruction.agent(), cause, everywhere);
            latest = answer;
        }
        return answer;
    }

    /** Some plugins replace the sorter at run time. This pass then has no plan, and is stock Jenkins'. */
    private void reclaimSorterSlot() {
        if (sorter != null && !hasSorterSlot()) {
            dispatch = null;
            parked.endGathering();
            StateWriter.write(() -> takeSorterSlot(Jenkins.get().getQueue()));
            StateWriter.requestPass();
        }
    }

    private boolean hasSorterSlot() {
        return Jenkins.get().getQueue().getSorter() == sorter;
    }

    private static boolean isMixed(@Nullable Dispatch planned) {
        return (planned == null
                        ? FairlaneSettings.get().policy()
                        : planned.fleet().policy())
                .mixed();
    }

    private static boolean enforced() {
        return FairlaneSettings.get().policy().enforcedAnywhere();
    }

    /**
     * @param cause what every agent but that one is told; null if the item is left to stock Jenkins
     * @param everywhere whether that holds on the agents that are not enforced too
     */
    private record Answer(
            long itemId,
            @Nullable Dispatch source,
            @Nullable String agent,
            @Nullable Blockage cause,
            boolean everywhere) {}

    /**
     * The one place where Jenkins shows the whole queue once per pass, and so where Fairlane plans. One that has been
     * displaced may still be called by the one that displaced it, and then only hands on.
     */
    private final class PlanningSorter extends QueueSorter {
        private final @Nullable QueueSorter incumbent;

        PlanningSorter(@Nullable QueueSorter incumbent) {
            this.incumbent = incumbent;
        }

        @Override
        public void sortBlockedItems(List<Queue.BlockedItem> blocked) {
            boolean enforcing = sorter == this && passBegins(blocked.size());
            if (incumbent == null) {
                blocked.sort(enforcing ? ParkedItems.BY_ARRIVAL : DEFAULT_BLOCKED_ITEM_COMPARATOR);
            } else {
                incumbent.sortBlockedItems(blocked);
            }
            if (enforcing && !Hook.SORTER.run(() -> ParkedItems.sortForRelease(blocked, dispatch))) {
                dispatch = null;
            }
        }

        @Override
        public void sortBuildableItems(List<Queue.BuildableItem> buildable) {
            Dispatch planned = sorter == this && plan(buildable) ? dispatch : null;
            if (incumbent != null && (planned == null || isMixed(planned))) {
                incumbent.sortBuildableItems(buildable);
                if (planned != null && !Hook.SORTER.run(() -> planned.sort(buildable))) {
                    dispatch = null;
                }
            }
        }

        /** Returns whether the policy is enforced anywhere. */
        private boolean passBegins(int blocked) {
            latest = null;
            boolean enforced = enforced();
            if (enforced) {
                blockedItems = blocked;
                parked.beginGathering();
            } else {
                dispatch = null;
            }
            return enforced;
        }

        /** Plans, and puts the starts first, in order. False if the pass is left to stock Jenkins. */
        private boolean plan(List<Queue.BuildableItem> buildable) {
            List<Queue.Item> gathered = parked.endGathering();
            dispatch = guard(Hook.SORTER, () -> {
                Dispatch planned = StateWriter.call(() -> Scheduler.get().plan(buildable, gathered, blockedItems));
                if (planned != null) {
                    planned.sort(buildable, gathered.size());
                }
                return planned;
            });
            if (isStock() && !gathered.isEmpty()) {
                StateWriter.requestPass();
            }
            return !isStock();
        }
    }

    /** Refuses every pair that the plan does not have. It goes first, which spares the other dispatchers those pairs. */
    @Extension(ordinal = 1_000_000)
    public static final class PlanDispatcher extends QueueTaskDispatcher implements JenkinsGatekeeper.Exempt {
        private final QueueHooks hooks = get();

        @Override
        public @Nullable CauseOfBlockage canTake(Node node, Queue.BuildableItem item) {
            return hooks.canTake(node, item);
        }
    }

    /** Jenkins makes no pass when it starts an item by itself, and the plan may have kept room for that one. */
    @Extension
    public static final class OwnStarts extends QueueListener {
        @Override
        public void onLeft(Queue.LeftItem item) {
            Hook.EVENT.run(() -> {
                Dispatch planned = get().dispatch;
                if (planned != null && isMixed(planned) && planned.leavesWaiting(item)) {
                    StateWriter.requestPass();
                }
            });
        }
    }

    /** Parks items. It goes last, so that a parked item is one that every other plugin would let run. */
    @Extension(ordinal = -1_000_000)
    public static final class ParkingDispatcher extends QueueTaskDispatcher {
        private final QueueHooks hooks = get();

        @Override
        public @Nullable CauseOfBlockage canRun(Queue.Item item) {
            return hooks.canRun(item);
        }
    }
}

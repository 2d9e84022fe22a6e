package io.jenkins.plugins.fairlane.ticket;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.Queue;
import hudson.model.Run;
import hudson.model.TaskListener;
import hudson.model.listeners.RunListener;
import io.jenkins.plugins.fairlane.controller.Background;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import java.io.IOException;
import java.time.Duration;
import java.util.Iterator;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Level;
import java.util.logging.Logger;
import jenkins.model.Jenkins;
import org.jenkinsci.plugins.workflow.actions.TimingAction;
import org.jenkinsci.plugins.workflow.flow.FlowExecution;
import org.jenkinsci.plugins.workflow.flow.FlowExecutionList;
import org.jenkinsci.plugins.workflow.flow.FlowExecutionOwner;
import org.jenkinsci.plugins.workflow.graph.BlockEndNode;
import org.jenkinsci.plugins.workflow.graph.BlockStartNode;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.support.steps.ExecutorStepExecution.PlaceholderTask;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Reunites Pipeline blocks with their tickets after a restart. Jenkins queues a running block again without its
 * actions, and reading its flow node can block for minutes, so that happens in the background.
 */
@Extension
@Restricted(NoExternalUse.class)
public final class Recovery {
    private static final Logger LOGGER = Logger.getLogger(Recovery.class.getName());
    /** A Pipeline that cannot resume must not hold up the whole queue for longer than this. */
    static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Set<String> seen = ConcurrentHashMap.newKeySet();
    private final Set<Ticket> claiming = ConcurrentHashMap.newKeySet();
    private volatile @Nullable Set<Origin> expected;
    private volatile long deadlineNanos = System.nanoTime() + PATIENCE.toNanos();
    private volatile boolean over;

    public static Recovery get() {
        return ExtensionList.lookupSingleton(Recovery.class);
    }

    /** Starts looking for the blocks that were running when Jenkins stopped. */
    public void begin() {
        deadlineNanos = System.nanoTime() + PATIENCE.toNanos();
        inBackground(() -> {
            Set<Origin> running = ConcurrentHashMap.newKeySet();
            try {
                FlowExecutionList.get().forEach(execution -> collectRunning(execution, running));
            } finally {
                expected = running;
            }
        });
    }

    /** Whether blocks that hold executors have yet to show up, so that agents look emptier than they are. */
    public boolean underWay() {
        if (!over) {
            for (Iterator<Ticket> claims = claiming.iterator(); claims.hasNext(); ) {
                Ticket claim = claims.next();
                if (!claim.live().recovering()) {
                    claims.remove();
                    seen.add(claim.id());
                }
            }
            Set<Origin> running = expected;
            over = running != null
                            && running.stream()
                                    .allMatch(block -> seen.contains(block.id())
                                            || seen.contains(block.build().id()))
                    || System.nanoTime() - deadlineNanos > 0;
        }
        if (over) {
            claiming.clear();
            seen.clear();
        }
        return !over;
    }

    /** A block claims its executor back where passes see it. It counts as soon as its options have been read. */
    void claims(Ticket ticket) {
        if (!over) {
            claiming.add(ticket);
        }
    }

    /** A block or its whole build has ended. */
    void accountedFor(String blockOrBuild) {
        if (!over) {
            seen.add(blockOrBuild);
        }
    }

    /** Connects a block's ticket to its Pipeline, unless it is connected or about to be. */
    void ensure(Ticket ticket, Queue.Task task) {
        LiveState live = ticket.live();
        if (task instanceof PlaceholderTask block && live.beginRecovery()) {
            inBackground(() -> {
                try {
                    recover(ticket, block);
                } catch (IOException | InterruptedException | RuntimeException failure) {
                    LOGGER.log(
                            Level.WARNING,
                            failure,
                            () -> "Could not read the options of " + ticket.id() + "; it keeps the defaults");
                } finally {
                    live.endRecovery();
                }
            });
        }
    }

    private static void recover(Ticket ticket, PlaceholderTask block) throws IOException, InterruptedException {
        FlowNode node = block.getNode();
        if (node == null) {
            return;
        }
        if (!block.isContinued()
                && ticket.stint() == null
                && !node.getExecution().isCurrentHead(node)) {
            ticket.live().markLeftOver();
            return;
        }
        FlowExecutionOwner owner = node.getExecution().getOwner();
        Ticket stored = Ticket.of(node);
        if (stored == null && owner.getExecutable() instanceof Run<?, ?> run) {
            stored = StepWatcher.ticketAt(run, node, Options.NONE);
        }
        // A ticket that came back with the queue is newer than the step's copy. After a crash, item ids can repeat.
        if (stored != null
                && (stored.itemId() != ticket.itemId() || !stored.id().equals(ticket.id()))) {
            // A step is stored before its item is free to run, and after a crash nothing else tells its place.
            long stepBegan = TimingAction.getStartTime(node);
            if (stepBegan > 0) {
                stored.submit(stepBegan / 1000.0);
            }
            ticket.takeOver(stored);
        }
        LiveState live = ticket.live();
        live.belongsTo(node);
        live.logTo(owner.getListener());
        if (block.isContinued()) {
            live.bodyBegan();
        }
        node.addOrReplaceAction(ticket);
        ExtensionList.lookup(Reissuer.class).forEach(reissuer -> reissuer.recovered(node));
    }

    private static void collectRunning(FlowExecution execution, Set<Origin> running) {
        for (FlowNode head : execution.getCurrentHeads()) {
            for (BlockStartNode enclosing : head.iterateEnclosingBlocks()) {
                Ticket ticket = Ticket.of(enclosing);
                if (ticket != null
                        && !(head instanceof BlockEndNode<?> end
                                && end.getStartNode().getParents().contains(enclosing))) {
                    running.add(ticket.origin());
                }
            }
        }
    }

    /** A build that cannot resume ends without ending its blocks. */
    @Extension
    public static final class FailedResumption extends RunListener<Run<?, ?>> {
        @Override
        public void onCompleted(Run<?, ?> run, TaskListener listener) {
            get().accountedFor(run.getExternalizableId());
        }
    }

    private static void inBackground(Runnable work) {
        Background.run(() -> {
            try {
                work.run();
            } finally {
                Optional.ofNullable(Jenkins.getInstanceOrNull())
                        .ifPresent(jenkins -> jenkins.getQueue().scheduleMaintenance());
            }
        });
    }
}

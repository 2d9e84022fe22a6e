package io.jenkins.plugins.fairlane.ticket;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.Run;
import hudson.model.TaskListener;
import hudson.model.listeners.RunListener;
import io.jenkins.plugins.fairlane.controller.Background;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jenkinsci.plugins.workflow.flow.FlowExecution;
import org.jenkinsci.plugins.workflow.flow.FlowExecutionList;
import org.jenkinsci.plugins.workflow.graph.BlockEndNode;
import org.jenkinsci.plugins.workflow.graph.BlockStartNode;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Knows whether the blocks that were running when Jenkins stopped have all come back. */
@Extension
@Restricted(NoExternalUse.class)
public final class Resumption {
    /** A Pipeline that cannot resume must not hold up the whole queue for longer than this. */
    static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Set<String> notComing = new HashSet<>();
    private final List<Ticket> claims = new ArrayList<>();
    private @Nullable Set<Origin> expected;
    private long deadlineNanos = System.nanoTime() + PATIENCE.toNanos();
    private boolean over;

    public static Resumption get() {
        return ExtensionList.lookupSingleton(Resumption.class);
    }

    /** Starts looking for those blocks. */
    public synchronized void begin() {
        deadlineNanos = System.nanoTime() + PATIENCE.toNanos();
        Background.runAndPass(() -> {
            Set<Origin> running = new HashSet<>();
            try {
                FlowExecutionList.get().forEach(execution -> collectRunning(execution, running));
            } finally {
                expect(running);
            }
        });
    }

    /** Whether blocks that hold executors have yet to show up, so that agents look emptier than they are. */
    public synchronized boolean underWay() {
        if (!over && (expected != null && areBack(expected) || System.nanoTime() - deadlineNanos > 0)) {
            over = true;
            expected = null;
            claims.clear();
            notComing.clear();
        }
        return !over;
    }

    /** A block claims its executor back where passes see it. It counts as soon as its options have been read. */
    synchronized void claimed(Ticket ticket) {
        if (!over) {
            claims.add(ticket);
        }
    }

    /** A block, or a whole build, has ended or is starting over. */
    synchronized void notComing(String blockOrBuild) {
        if (!over) {
            notComing.add(blockOrBuild);
        }
    }

    private synchronized void expect(Set<Origin> running) {
        expected = over ? null : running;
    }

    private boolean areBack(Set<Origin> blocks) {
        Set<String> back = claims.stream()
                .filter(claim -> !claim.live().recovering())
                .map(Ticket::id)
                .collect(Collectors.toSet());
        return blocks.stream()
                .allMatch(block -> back.contains(block.id())
                        || notComing.contains(block.id())
                        || notComing.contains(block.build().id()));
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
    public static final class OfBuilds extends RunListener<Run<?, ?>> {
        @Override
        public void onCompleted(Run<?, ?> run, TaskListener listener) {
            get().notComing(run.getExternalizableId());
        }
    }
}

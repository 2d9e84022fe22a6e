package io.jenkins.plugins.fairlane.ticket;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.Executor;
import hudson.model.ExecutorListener;
import hudson.model.Queue;
import hudson.model.Result;
import hudson.model.Run;
import io.jenkins.plugins.fairlane.controller.AgentNames;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.pipeline.Blocks;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.Objects;
import java.util.Optional;
import org.jenkinsci.plugins.workflow.actions.WorkspaceAction;
import org.jenkinsci.plugins.workflow.flow.GraphListener;
import org.jenkinsci.plugins.workflow.graph.BlockEndNode;
import org.jenkinsci.plugins.workflow.graph.BlockStartNode;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Stamps tickets whose task has ended, and keeps them until a pass has learned from them. */
@Extension
@Restricted(NoExternalUse.class)
public final class Endings implements ExecutorListener, GraphListener.Synchronous {
    /** While passes keep failing nobody reads them, which must cost history and not the controller's memory. */
    private static final int MOST_UNREAD = 50_000;

    private final Deque<Ticket> unread = new ArrayDeque<>();

    private boolean lost;

    public static Endings get() {
        return ExtensionList.lookupSingleton(Endings.class);
    }

    /** In the order they ended. For the writer, which removes them. */
    public Collection<Ticket> unread() {
        return unread;
    }

    /** Whether any has been dropped unread since this was last asked. For the writer. */
    public boolean takeLoss() {
        boolean since = lost;
        lost = false;
        return since;
    }

    @Override
    public void taskCompleted(Executor executor, Queue.Task task, long durationMillis) {
        ended(executor, false);
    }

    @Override
    public void taskCompletedWithProblems(Executor executor, Queue.Task task, long durationMillis, Throwable problems) {
        ended(executor, true);
    }

    /** Notes where a block's body ended, since its executor cannot tell how. */
    @Override
    public void onNewHead(FlowNode node) {
        if (node instanceof BlockEndNode<?> end && TicketOffice.isOpen()) {
            Hook.EVENT.run(() -> ended(end));
        }
    }

    /** A block step has two start nodes: its own, which carries the ticket, and then its body's. */
    private static void ended(BlockEndNode<?> end) {
        BlockStartNode start = end.getStartNode();
        Ticket ofStep = Ticket.of(start);
        if (ofStep != null) {
            Resumption.get().notComing(ofStep.id());
        } else if (Blocks.startsBody(start)) {
            Optional.ofNullable(Blocks.parentOf(start))
                    .map(Ticket::of)
                    .ifPresent(ticket -> StateWriter.post(() -> ticket.advance(known -> known.bodyEnded(end))));
        }
    }

    private void ended(Executor executor, boolean threw) {
        Hook.EVENT.run(() -> {
            Ticket ticket = Ticket.of(executor);
            if (ticket != null) {
                double now = SchedulerClock.get().now();
                String agent = AgentNames.of(executor.getOwner());
                Outcome seen = outcome(ticket.progress().node(), executor.getCurrentExecutable());
                StateWriter.post(
                        () -> end(ticket, agent, now, threw ? Outcome.FAILED : outcome(ticket.progress(), seen)));
            }
        });
    }

    private void end(Ticket ticket, String agent, double now, Outcome seen) {
        Measured used = ticket.progress().measured();
        ticket.update(state -> state.end(agent, now, used == null ? seen : used.outcome(seen)));
        unread.add(ticket);
        if (unread.size() > MOST_UNREAD) {
            unread.remove().release();
            lost = true;
            Problems.warn(
                    "endings", "Fairlane's history and record lack tasks that ended while its passes kept failing.");
        }
    }

    private static Outcome outcome(Progress progress, Outcome otherwise) {
        FlowNode end = progress.bodyEnd();
        return Objects.requireNonNullElseGet(progress.outcome(), () -> end == null ? otherwise : outcomeOf(end));
    }

    /** Of the block that ends at this node. */
    public static Outcome outcomeOf(FlowNode end) {
        Throwable error = Blocks.errorOn(end);
        if (error == null) {
            return Outcome.DONE;
        }
        return error instanceof InterruptedException ? Outcome.ABORTED : Outcome.FAILED;
    }

    /** For a task that has not told how it ended. A block that could not get a workspace is the agent's fault. */
    private static Outcome outcome(@Nullable FlowNode block, Queue.@Nullable Executable executable) {
        if (block != null) {
            return block.getPersistentAction(WorkspaceAction.class) == null ? Outcome.FAILED : Outcome.ABORTED;
        }
        return executable == null
                ? Outcome.ABORTED
                : outcomeOf(executable instanceof Run<?, ?> run ? run.getResult() : Result.SUCCESS);
    }

    public static Outcome outcomeOf(@Nullable Result result) {
        if (result == null || result.isWorseThan(Result.FAILURE)) {
            return Outcome.ABORTED;
        }
        return result == Result.FAILURE ? Outcome.FAILED : Outcome.DONE;
    }
}

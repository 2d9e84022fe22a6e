package io.jenkins.plugins.fairlane.ticket;

import hudson.ExtensionList;
import hudson.model.Label;
import hudson.model.Queue;
import hudson.model.Run;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.pipeline.Blocks;
import io.jenkins.plugins.fairlane.pipeline.Feature;
import io.jenkins.plugins.fairlane.ticket.Progress.Link;
import org.jenkinsci.plugins.workflow.actions.TimingAction;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.jspecify.annotations.Nullable;

/**
 * Reunites Pipeline blocks with their tickets after a restart, or after a time in mode off. Jenkins queues a running
 * block again without its actions, and reading its flow node can block for minutes, so that happens in the background.
 */
final class Recovery {
    private Recovery() {}

    /** Connects a block's ticket to its Pipeline, unless that has been tried. For the writer. */
    static void ensure(Ticket ticket, Queue.Task task) {
        if (ticket.progress().link() != Link.UNTRIED) {
            return;
        }
        boolean needed = Blocks.isBlock(task) && Feature.RECOVERY.isOn();
        ticket.advance(known -> known.linked(needed ? Link.RECOVERING : Link.DONE, null));
        if (needed) {
            Resumption.get()
                    .onceLoaded(() -> recover(ticket, task))
                    .whenComplete((done, failure) -> ticket.report(
                            known -> known.link() == Link.RECOVERING ? known.linked(Link.DONE, known.node()) : known));
        }
    }

    private static void recover(Ticket ticket, Queue.Task block) throws Exception {
        FlowNode node = Blocks.nodeOf(block);
        if (node == null) {
            return;
        }
        boolean hadStarted = !Blocks.isResumed(block)
                && ticket.state().assignment() == null
                && !node.getExecution().isCurrentHead(node);
        // A crash can come between the saves of the flow graph and of the program, which then starts the block anew.
        if (hadStarted && Blocks.stepAt(node, true) == null) {
            ticket.report(known -> known.linked(Link.LEFT_OVER, null));
            return;
        }
        FlowNode unseenBody = Ticket.of(node) == null ? Blocks.bodyOf(node) : null;
        Label asked = unseenBody == null ? null : Blocks.labelOf(node);
        TaskState stored = storedAt(node);
        // A step is stored before its item is free to run, and after a crash nothing else tells its place.
        long stepBegan = TimingAction.getStartTime(node);
        Queue.Executable build = node.getExecution().getOwner().getExecutable();
        // The step may be saved with this ticket only once that has its state.
        StateWriter.write(() -> {
            // A ticket that came back with the queue is newer than the step's copy. After a crash, item ids can repeat.
            if (stored != null
                    && (stored.itemId() != ticket.state().itemId()
                            || !stored.origin().id().equals(ticket.id()))) {
                ticket.update(state -> state.takeOver(
                        stepBegan > 0 ? stored.submit(SchedulerClock.get().timeOfStamp(stepBegan)) : stored));
            }
            if (unseenBody != null) {
                // Its item asks for its agent by name.
                ticket.update(state -> startedAt(unseenBody, block, state.relabel(asked)));
            }
            if (build instanceof Run<?, ?> run) {
                // The job may have moved since the ticket was stored.
                ticket.update(state -> state.movedTo(run.getParent().getFullName()));
            }
            ticket.advance(known -> known.linked(known.link(), node));
        });
        ticket.log().open(node.getExecution().getOwner().getListener());
        if (hadStarted) {
            Resumption.get().notComing(ticket.id());
        }
        Blocks.replaceAction(node, ticket);
        ExtensionList.lookup(StepWatcher.Reissuer.class).forEach(reissuer -> reissuer.recovered(node));
    }

    /** A step that began without Fairlane has no ticket, but its context still has its options. */
    private static @Nullable TaskState storedAt(FlowNode node) throws Exception {
        Ticket stored = Ticket.of(node);
        if (stored != null) {
            return stored.state();
        }
        StepExecution step = Blocks.stepAt(node, false);
        if (step != null) {
            return StepWatcher.stateAt(step.getContext());
        }
        return node.getExecution().getOwner().getExecutable() instanceof Run<?, ?> run
                ? new TaskState(Origin.ofPastStep(run, node), null)
                : null;
    }

    /** After a restart its item has only just been queued, so only its body tells when it started. */
    private static TaskState startedAt(FlowNode body, Queue.Task block, TaskState state) {
        long began = TimingAction.getStartTime(body);
        Label agent = block.getAssignedLabel();
        if (!Blocks.isResumed(block) || began == 0 || agent == null) {
            return state;
        }
        SchedulerClock clock = SchedulerClock.get();
        double started = clock.now() - clock.secondsBetween(began, System.currentTimeMillis());
        Assignment known = state.assignment();
        return state.assign(
                known == null
                        ? new Assignment(agent.getName(), started, null, null)
                        : new Assignment(known.agent, started, known.ended, known.outcome));
    }
}

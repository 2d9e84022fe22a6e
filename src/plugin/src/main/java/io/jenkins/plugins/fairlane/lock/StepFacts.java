package io.jenkins.plugins.fairlane.lock;

import hudson.model.Run;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.ticket.StepWatcher;
import io.jenkins.plugins.fairlane.ticket.TaskState;
import java.io.IOException;
import java.util.Optional;
import org.jenkinsci.plugins.workflow.actions.ArgumentsAction;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.steps.StepContext;

/** What a waiting {@code lock} step's Pipeline says of it. Nothing is stored: it is read again after a restart. */
record StepFacts(Run<?, ?> run, TaskState state, boolean inversePrecedence) {
    /** Empty if its build is gone. It may wait for the Pipeline to load, so not inside any lock. */
    static Optional<StepFacts> of(LockableQueue.Entry entry) throws InterruptedException {
        StepContext context = entry.context();
        try {
            Run<?, ?> run = context.get(Run.class);
            FlowNode node = context.get(FlowNode.class);
            if (run == null || node == null) {
                return Optional.empty();
            }
            double since = SchedulerClock.get().timeOfStamp(entry.queuedMillis());
            Object inverse = ArgumentsAction.getArguments(node).getOrDefault("inversePrecedence", false);
            return Optional.of(new StepFacts(
                    run,
                    StepWatcher.stateAt(context).submit(since),
                    !"false".equalsIgnoreCase(String.valueOf(inverse))));
        } catch (IOException gone) {
            // Lockable Resources drops such an entry only at the next unlocking.
            return Optional.empty();
        }
    }

    WaitingSteps.Waiting toWaiting(int index, LockableQueue.Entry entry, Policy policy) {
        return new WaitingSteps.Waiting(
                index + 1,
                state.movedTo(run.getParent().getFullName()).toTask(policy, policy.topLevel()),
                entry.description(),
                entry.priority(),
                inversePrecedence);
    }
}

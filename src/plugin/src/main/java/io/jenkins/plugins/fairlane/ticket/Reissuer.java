package io.jenkins.plugins.fairlane.ticket;

import hudson.ExtensionPoint;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Recognises a {@code node} step that repeats a preempted one. */
@Restricted(NoExternalUse.class)
public interface Reissuer extends ExtensionPoint {
    /**
     * Called on the Pipeline's thread just before a {@code node} step is queued.
     *
     * @return the state to queue it with: the fresh one, or one from {@link TaskState#afterPreemption}
     */
    TaskState stateFor(FlowNode step, TaskState fresh);

    /** Called on any thread once this {@code node} step, which came back from a restart, has its ticket again. */
    default void recovered(FlowNode step) {}
}

package io.jenkins.plugins.fairlane.preemption;

import hudson.AbortException;
import hudson.model.InvisibleAction;
import io.jenkins.plugins.fairlane.pipeline.Blocks;
import java.io.Serial;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import jenkins.model.Jenkins;
import org.jenkinsci.plugins.workflow.actions.PersistentAction;
import org.jenkinsci.plugins.workflow.graph.FlowNode;

/** Notes on a {@code node} step that it was told to give way, and how far it had got. */
final class StopMark extends InvisibleAction implements PersistentAction, Serializable {
    @Serial
    private static final long serialVersionUID = 1L;

    private final int[] unfinished;
    private final int latest;

    /** Tells whether Jenkins has restarted since. */
    private final String session;

    StopMark(List<FlowNode> heads) {
        session = Jenkins.SESSION_HASH;
        unfinished = heads.stream()
                .filter(head -> head.getError() == null)
                .mapToInt(StopMark::number)
                .toArray();
        latest = heads.stream().mapToInt(StopMark::number).max().orElse(0);
    }

    /** Pipeline numbers its nodes in the order in which it makes them. */
    static int number(FlowNode node) {
        return Integer.parseInt(node.getId());
    }

    boolean wasUnfinished(FlowNode node) {
        return IntStream.of(unfinished).anyMatch(id -> id == number(node));
    }

    /** A step such as {@code sh} that is still exiting at a restart forgets why, and reports its exit code. */
    boolean wasForgottenBy(FlowNode failed) {
        return !Jenkins.SESSION_HASH.equals(session)
                && wasUnfinished(failed)
                && Blocks.errorOn(failed) instanceof AbortException;
    }

    /** Whether any error on this node came after the stop. */
    boolean precedes(FlowNode node) {
        return number(node) > latest || wasUnfinished(node);
    }
}

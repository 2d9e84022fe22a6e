package io.jenkins.plugins.fairlane.ticket;

import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * What is known of a task only while this Jenkins process runs, at one moment.
 *
 * @param node starts its {@code node} step; null if it is no Pipeline's block, or has not been recovered
 * @param hindrance null if it could be stopped and run again cleanly just now
 * @param idle whether it holds its executor without using it
 * @param outcome known before its executor ends if it has been preempted
 * @param bodyEnd ends its block's body, and is given the body's error only afterwards
 * @param measured null until just before its end, and if none of its processes was seen
 */
@Restricted(NoExternalUse.class)
public record Progress(
        @Nullable FlowNode node,
        Link link,
        @Nullable Hindrance hindrance,
        boolean idle,
        @Nullable Outcome outcome,
        @Nullable FlowNode bodyEnd,
        @Nullable Measured measured) {
    static final Progress NONE = new Progress(null, Link.UNTRIED, Hindrance.NO_BUILD_STEP, false, null, null, null);

    /** That of thousands of tasks in a long queue of freestyle builds. */
    private static final Progress NO_BLOCK = new Progress(null, Link.DONE, NONE.hindrance, false, null, null, null);

    public boolean stoppable() {
        return hindrance == null;
    }

    public Progress working(@Nullable Hindrance hindered, boolean isIdle) {
        boolean leaving = outcome != null || bodyEnd != null;
        return new Progress(node, link, leaving ? Hindrance.LEAVING : hindered, isIdle, outcome, bodyEnd, measured);
    }

    /** @param how null if it does not count as preempted after all */
    public Progress ending(@Nullable Outcome how) {
        return new Progress(node, link, Hindrance.LEAVING, idle, how, bodyEnd, measured);
    }

    Progress bodyEnded(FlowNode end) {
        return new Progress(node, link, Hindrance.LEAVING, idle, outcome, end, measured);
    }

    Progress having(Measured used) {
        return new Progress(node, link, hindrance, idle, outcome, bodyEnd, used);
    }

    Progress linked(Link how, @Nullable FlowNode step) {
        // A block that can be repeated says so itself.
        boolean unheardOf = step != null && hindrance == Hindrance.NO_BUILD_STEP;
        Progress next = new Progress(
                step, how, unheardOf ? Hindrance.NOT_WRAPPED : hindrance, idle, outcome, bodyEnd, measured);
        return next.equals(NO_BLOCK) ? NO_BLOCK : next;
    }

    /** How far a block's ticket is connected to its Pipeline. */
    public enum Link {
        UNTRIED,
        /** Its Pipeline is being read after a restart, and is worth waiting for. */
        RECOVERING,
        /** Its item came back from a crash although its block had started since, so it must not start again. */
        LEFT_OVER,
        DONE
    }
}

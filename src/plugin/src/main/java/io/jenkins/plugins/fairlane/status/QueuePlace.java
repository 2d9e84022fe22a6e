package io.jenkins.plugins.fairlane.status;

import io.jenkins.plugins.fairlane.dispatch.Blockage;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.status.ExpectedStart;
import io.jenkins.plugins.fairlane.engine.status.Stall;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Where one waiting task stands.
 *
 * @param reason null if the plan starts it
 */
@Restricted(NoExternalUse.class)
public record QueuePlace(
        int position,
        Ticket ticket,
        ExpectedStart expected,
        @Nullable Reason reason,
        @Nullable Stall stall) {
    public Task task() {
        return expected.task();
    }

    /** Completes "This task ...". */
    public String why() {
        if (stall != null) {
            return stall.wording();
        }
        return reason == null ? "is next to start" : Blockage.wording(reason, ticket);
    }
}

package io.jenkins.plugins.fairlane.status;

import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.dispatch.Blockage;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.status.ExpectedStart;
import io.jenkins.plugins.fairlane.engine.status.PriorityStatus;
import io.jenkins.plugins.fairlane.engine.status.Stall;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Where one waiting task stands.
 *
 * @param length of the whole queue
 * @param reason null if the plan starts it
 */
@Restricted(NoExternalUse.class)
public record QueuePlace(
        int position,
        int length,
        Ticket ticket,
        long id,
        double waitingSince,
        ExpectedStart expected,
        PriorityStatus priority,
        @Nullable Reason reason,
        @Nullable Stall stall)
        implements WaitingItem {

    @Override
    public Task task() {
        return expected.task();
    }

    @Override
    public String sentence() {
        return "This task " + why() + ".";
    }

    @Override
    public String place() {
        return place(position, length, "", start());
    }

    /** @param details follow the position */
    static String place(int position, int length, String details, String start) {
        return "Position " + position + " of " + length + details + ". " + start + ".";
    }

    String start() {
        Double start = expected.start();
        return start == null
                ? "No expected start, because "
                        + Objects.requireNonNull(expected.noEstimateReason()).wording()
                : "Expected to start in about "
                        + TimeSpans.rough(start - SchedulerClock.get().now()) + ", at " + TimeSpans.clock(start);
    }

    /** Completes "This task ...". */
    public String why() {
        if (stall != null) {
            return stall.wording();
        }
        return reason == null ? "is next to start" : Blockage.wording(reason, ticket);
    }
}

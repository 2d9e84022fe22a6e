package io.jenkins.plugins.fairlane.status;

import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.dispatch.Blockage;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.status.ExpectedStart;
import io.jenkins.plugins.fairlane.engine.status.Stall;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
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

    /** To a task's job on the Fairlane page, below Jenkins' root. */
    public static String link(Task task) {
        return "fairlane/?search=" + URLEncoder.encode(task.job(), StandardCharsets.UTF_8);
    }

    /** In the same words wherever a waiting person looks, as is {@link #start}. */
    public String positionIn(QueueStatus status) {
        return "Position " + position + " of " + status.queue().size();
    }

    public String start() {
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

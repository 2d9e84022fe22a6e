package io.jenkins.plugins.fairlane.status;

import io.jenkins.plugins.fairlane.engine.plan.CloudReason;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.policy.Priorities;
import io.jenkins.plugins.fairlane.engine.status.PriorityStatus;
import io.jenkins.plugins.fairlane.engine.status.Stall;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;

/** Tells each waiting build where it stands: once, and again when its reason changes. Not thread-safe. */
final class WaitingLog {
    /** A reason that keeps changing must not flood the log. */
    private static final int MOST_LINES = 10;

    private Map<Ticket, Said> said = Map.of();

    void tell(QueueStatus status) {
        Map<Ticket, Said> stillWaiting = new IdentityHashMap<>();
        for (QueuePlace place : status.queue()) {
            Said before = said.getOrDefault(place.ticket(), new Said("", 0));
            boolean waits = place.reason() != null
                    && !(place.reason() instanceof CloudReason.Ordering)
                    && place.ticket().state().assignment() == null;
            Object why = gist(place);
            if (waits && !why.equals(before.why()) && (before.lines() < MOST_LINES || place.stall() != null)) {
                place.ticket().log().say(line(place, status));
                before = new Said(why, before.lines() + 1);
            }
            stillWaiting.put(place.ticket(), before);
        }
        said = stillWaiting;
    }

    /** Equal for as long as there is nothing new to say. Moving up a cloud's line is no new reason. */
    private static Object gist(QueuePlace place) {
        Reason reason = place.reason() instanceof Reason.ShorterFirst passed ? passed.otherwise() : place.reason();
        return place.stall() == null && reason instanceof CloudReason.Full full
                ? new InLine(full.cloud().name(), place.reason() instanceof Reason.ShorterFirst)
                : place.why();
    }

    private static String line(QueuePlace place, QueueStatus status) {
        String why = "This task " + place.why() + ".";
        Stall stall = place.stall();
        if (stall != null) {
            return stall.kind() == Stall.Kind.CYCLE ? why + " Abort one of their builds." : why;
        }
        PriorityStatus priority = status.priority(place);
        Double start = place.expected().start();
        String when = start == null
                ? "No expected start, because "
                        + Objects.requireNonNull(place.expected().noEstimateReason())
                                .wording()
                : "Expected to start in about " + TimeSpans.rough(start - status.time());
        return why + " Position " + place.position() + " of " + status.queue().size() + ", priority "
                + Priorities.describe(priority.priority()) + " from "
                + priority.source() + ", team "
                + place.task().team().name() + ". " + when + ".";
    }

    private record Said(Object why, int lines) {}

    private record InLine(String cloud, boolean passed) {}
}

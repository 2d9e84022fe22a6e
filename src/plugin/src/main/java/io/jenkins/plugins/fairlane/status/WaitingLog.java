package io.jenkins.plugins.fairlane.status;

import io.jenkins.plugins.fairlane.engine.plan.Obstacle;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.Priorities;
import io.jenkins.plugins.fairlane.engine.status.Stall;
import io.jenkins.plugins.fairlane.engine.status.TeamFolder;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Supplier;
import jenkins.model.JenkinsLocationConfiguration;
import org.jspecify.annotations.Nullable;

/** Tells each waiting build where it stands: once, and again when its reason or its expected start changes. Not thread-safe. */
final class WaitingLog {
    /** A reason that keeps changing must not flood the log. */
    private static final int MOST_LINES = 20;

    /** An expected start is corrected once it is off by this, and by a quarter of the time that was said. */
    private static final double LEAST_SHIFT_SECONDS = 120;

    private Map<Ticket, Said> said = Map.of();

    void tell(QueueStatus status) {
        Map<Ticket, Said> stillWaiting = new IdentityHashMap<>();
        for (QueuePlace place : status.queue()) {
            Said before = said.getOrDefault(place.ticket(), Said.NOTHING);
            boolean waits = place.reason() != null
                    && status.isEnforcedFor(place.task())
                    && place.reason().obstacle() != Obstacle.ORDERED
                    && place.ticket().state().assignment() == null;
            Object why = gist(place);
            // A task that gives its turn to a teammate's is told so.
            int lowered = Math.max(0, place.task().nice());
            boolean news = !why.equals(before.why()) || lowered != before.lowered();
            boolean moved = before.isOutdatedBy(place.expected().start());
            if (waits && (news && place.stall() != null || before.lines() < MOST_LINES && (news || moved))) {
                place.ticket().log().sayWhenOpen(line(place, status.policy()));
                before = new Said(why, lowered, place.expected().start(), status.time(), before.lines() + 1);
            }
            stillWaiting.put(place.ticket(), before);
        }
        said = stillWaiting;
    }

    /** Equal for as long as there is nothing new to say. Moving up a cloud's line is no new reason. */
    private static Object gist(QueuePlace place) {
        Reason reason = place.stall() == null ? place.reason() : null;
        return reason == null || reason.steady().equals(reason) ? ownWords(place) : reason.steady();
    }

    /** Another plugin's words may name a job that the log's readers must not see, and may change by the second. */
    private static String ownWords(QueuePlace place) {
        return place.stall() == null && Reason.REFUSED.equals(place.reason())
                ? Reason.REFUSED.wording()
                : place.why().intern();
    }

    /** A freestyle build's lines are kept until it starts, so they hold only texts that a long queue shares. */
    private static Supplier<String> line(QueuePlace place, Policy policy) {
        String why = ("This task " + ownWords(place) + ".").intern();
        Stall stall = place.stall();
        if (stall != null) {
            String advice = stall.kind() == Stall.Kind.CYCLE ? " Abort one of their builds." : "";
            return () -> why + advice;
        }
        String folder = TeamFolder.of(place.task(), policy).folder();
        String details = (", priority " + Priorities.describe(place.priority().priority()) + " from "
                        + place.priority().source() + ", team "
                        + place.task().team().name() + (folder == null ? "" : ", folder " + folder))
                .intern();
        String start = place.start().intern();
        int position = place.position();
        int length = place.length();
        String job = place.task().job();
        String root = JenkinsLocationConfiguration.get().getUrl();
        return () -> why + " " + QueuePlace.place(position, length, details, start)
                + (root == null ? "" : " See " + root + WaitingItem.linkTo(job));
    }

    private record Said(Object why, int lowered, @Nullable Double start, double time, int lines) {
        static final Said NOTHING = new Said("", 0, null, 0, 0);

        boolean isOutdatedBy(@Nullable Double now) {
            if (start == null || now == null) {
                return (start == null) != (now == null);
            }
            return Math.abs(now - start) > Math.max(LEAST_SHIFT_SECONDS, (start - time) / 4);
        }
    }
}

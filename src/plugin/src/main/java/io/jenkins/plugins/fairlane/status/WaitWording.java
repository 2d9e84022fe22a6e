package io.jenkins.plugins.fairlane.status;

import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** What a waiting person is told, in the same words wherever they look. */
@Restricted(NoExternalUse.class)
public final class WaitWording {
    private WaitWording() {}

    public static String position(QueuePlace place, QueueStatus status) {
        return "Position " + place.position() + " of " + status.queue().size();
    }

    public static String start(QueuePlace place) {
        Double start = place.expected().start();
        return start == null
                ? "No expected start, because "
                        + Objects.requireNonNull(place.expected().noEstimateReason())
                                .wording()
                : "Expected to start in about "
                        + TimeSpans.rough(start - SchedulerClock.get().now()) + ", at " + TimeSpans.clock(start);
    }

    /** To its job's tasks on the Fairlane page, below Jenkins' root. */
    public static String link(Task task) {
        return "fairlane/?search=" + URLEncoder.encode(task.job(), StandardCharsets.UTF_8);
    }
}

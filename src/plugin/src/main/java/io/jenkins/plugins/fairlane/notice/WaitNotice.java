package io.jenkins.plugins.fairlane.notice;

import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.status.BlockedItem;
import io.jenkins.plugins.fairlane.status.QueuePlace;
import io.jenkins.plugins.fairlane.status.QueueStatus;
import io.jenkins.plugins.fairlane.status.StatusUpdater;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * One waiting task, in words.
 *
 * @param place its position and expected start, or that it has none
 * @param link below Jenkins' root
 */
@Restricted(NoExternalUse.class)
public record WaitNotice(String block, String why, String place, String link) {
    static WaitNotice of(QueuePlace place, QueueStatus status) {
        return new WaitNotice(
                place.task().block(),
                "This task " + place.why() + ".",
                place.positionIn(status) + ". " + place.start() + ".",
                QueuePlace.link(place.task()));
    }

    static WaitNotice of(BlockedItem item) {
        return new WaitNotice(
                item.task().block(),
                item.why(),
                "Blocked: it has no place or expected start until it is released.",
                QueuePlace.link(item.task()));
    }

    /** Empty unless Fairlane's order is the real one. */
    static Optional<QueueStatus> enforcedStatus() {
        return Optional.ofNullable(StatusUpdater.get().latest())
                .filter(status -> status.policy().enforced());
    }

    static Stream<WaitNotice> ofJob(QueueStatus status, String job, Predicate<Task> wanted) {
        return Stream.concat(
                status.placesOf(job).stream()
                        .filter(place -> wanted.test(place.task()))
                        .map(place -> of(place, status)),
                status.blockedOf(job).stream()
                        .filter(item -> wanted.test(item.task()))
                        .map(WaitNotice::of));
    }
}

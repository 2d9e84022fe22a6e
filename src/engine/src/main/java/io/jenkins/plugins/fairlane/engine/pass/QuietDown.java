package io.jenkins.plugins.fairlane.engine.pass;

import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.plan.Wait;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * While Jenkins quiets down it starts only what running builds need to end, such as a matrix's configurations. The
 * other tasks stay out of the pass, so that they keep no executor, reservation or resource from those.
 */
public final class QuietDown {
    private final Snapshot startable;
    private final List<Task> blocked;

    /** @param blockedByShutdown whether Jenkins will not start a waiting task */
    public QuietDown(Snapshot snapshot, Predicate<Task> blockedByShutdown) {
        if (snapshot.phase() == Phase.QUIETING_DOWN) {
            Map<Boolean, List<Task>> tasks =
                    snapshot.waiting().stream().collect(Collectors.partitioningBy(blockedByShutdown));
            blocked = tasks.get(true);
            startable = new Snapshot(
                    snapshot.now(),
                    snapshot.phase(),
                    snapshot.fleet(),
                    snapshot.offline(),
                    snapshot.cpu(),
                    snapshot.running(),
                    tasks.get(false),
                    snapshot.refusals(),
                    snapshot.provisioning());
        } else {
            blocked = List.of();
            startable = snapshot;
        }
    }

    /** What the pass is to see. */
    public Snapshot startable() {
        return startable;
    }

    /** A plan for {@link #startable}, with a wait for each task that was left out. */
    public Plan complete(Plan plan) {
        if (blocked.isEmpty()) {
            return plan;
        }
        Reason reason = new ShuttingDown();
        return plan.withWaits(Stream.concat(
                        plan.waits().stream(), blocked.stream().map(task -> new Wait(task, reason)))
                .toList());
    }

    /** Jenkins will not start it. */
    public record ShuttingDown() implements Reason {
        @Override
        public String wording() {
            return "waits because Jenkins is preparing for shutdown";
        }

        /** Its victims may still be cleaning up after the restart. */
        @Override
        public boolean keepsNomination() {
            return true;
        }
    }
}

package io.jenkins.plugins.fairlane.engine.pass;

import io.jenkins.plugins.fairlane.engine.plan.Obstacle;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.plan.Verdict;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.TaskQueue;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * While Jenkins quiets down it starts only what running builds need to end, such as a matrix's configurations. The
 * other tasks stay out of the pass, so that they keep no executor, reservation or resource from those.
 */
public final class QuietDown {
    static final Reason SHUTTING_DOWN = Reason.of(Obstacle.PAUSED, "waits because Jenkins is preparing for shutdown");

    private final Snapshot startable;
    private final List<Task> blocked;

    /** @param blockedByShutdown whether Jenkins will not start a waiting task */
    public QuietDown(Snapshot snapshot, Predicate<Task> blockedByShutdown) {
        blocked = snapshot.phase() == Phase.QUIETING_DOWN
                ? snapshot.waiting().stream().filter(blockedByShutdown).toList()
                : List.of();
        startable = snapshot.withWaiting(
                snapshot.waiting().with(blocked.stream().map(Task::id).toList(), List.of()));
    }

    /** What the pass is to see. */
    public Snapshot startable() {
        return startable;
    }

    /** A plan for {@link #startable}, with verdicts on the tasks that were left out. */
    public Plan complete(Plan plan) {
        if (blocked.isEmpty()) {
            return plan;
        }
        return plan.withVerdicts(
                Stream.concat(plan.verdicts().stream(), Verdict.onAll(TaskQueue.of(blocked), SHUTTING_DOWN).stream())
                        .toList());
    }
}

package io.jenkins.plugins.fairlane.engine.pass;

import io.jenkins.plugins.fairlane.engine.farm.ClaimedPriorities;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a {@code lock} step goes in Lockable Resources' queue. It is placed once, when it comes, so that an order which
 * an administrator has made by hand stands.
 */
public final class LockOrder {
    private LockOrder() {}

    /**
     * The index to which a step moves up. It passes no step that sets its own order, so those rank as they would without
     * Fairlane. A lock belongs to no pool, so only the top level's mode counts.
     *
     * @param queue one for all locks, the first to be served first
     * @param at where Lockable Resources has put the step
     */
    public static int placeOf(List<Step> queue, int at, double now, Policy policy) {
        Step step = queue.get(at);
        Task task = step.task();
        int place = at;
        for (int ahead = at - 1; ahead >= 0 && task != null && policy.enforced(); ahead--) {
            Task other = queue.get(ahead).task();
            if (other == null) {
                break;
            }
            if (!Collections.disjoint(step.locks(), queue.get(ahead).locks())) {
                if (!passes(task, other, now, policy)) {
                    break;
                }
                place = ahead;
            }
        }
        return place;
    }

    /** A job's builds keep their order, or an older one would deploy over a newer one that had passed it. */
    private static boolean passes(Task task, Task other, double now, Policy policy) {
        if (task.job().equals(other.job())
                && !task.build().id().equals(other.build().id())) {
            return false;
        }
        return ClaimedPriorities.against(task, other, now, policy) < other.priorityAt(now, policy);
    }

    /**
     * @param task what a block in its place would be, submitted when the step began to wait; null if the step sets its
     *     own order, or nothing is known of it
     * @param locks the names of the lockable resources that it could take
     */
    public record Step(@Nullable Task task, Set<String> locks) {}
}

package io.jenkins.plugins.fairlane.engine.demand;

import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.snapshot.Promotion;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.Comparator;

/**
 * The order in which Jenkins is to look at builds that it or another plugin has blocked. No plan sees those, and of a
 * job's builds, or of those that want one lock, only the first is released. Equal ones keep Jenkins' order.
 *
 * @param preempted such a build was ahead of the others
 */
public record ReleaseOrder(int priority, long promoted, boolean preempted) {
    public static final Comparator<ReleaseOrder> FIRST = Comparator.comparingInt(ReleaseOrder::priority)
            .thenComparingLong(ReleaseOrder::promoted)
            .thenComparing(build -> !build.preempted());

    public static ReleaseOrder of(Task task, double now, Policy policy) {
        return new ReleaseOrder(
                task.priorityAt(now, policy),
                Math.min(Promotion.orderOf(task, false), Promotion.orderOf(task, true)),
                task.preemptions() > 0);
    }
}

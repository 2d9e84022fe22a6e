package io.jenkins.plugins.fairlane.engine.backfill;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Shape;
import io.jenkins.plugins.fairlane.engine.order.Dismissal;
import io.jenkins.plugins.fairlane.engine.plan.BackfillResult;
import io.jenkins.plugins.fairlane.engine.plan.Overtake;
import io.jenkins.plugins.fairlane.engine.policy.BackfillMethod;
import io.jenkins.plugins.fairlane.engine.policy.UpperBound;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One pass's knowledge of the blocked tasks that it has met. */
public interface Backfill {
    static Backfill of(Farm farm) {
        BackfillMethod method = farm.policy().backfill();
        UpperBound bound =
                method == BackfillMethod.NONE ? UpperBound.ZERO : farm.policy().upperBound();
        Backfill usual = method == BackfillMethod.RESERVE ? new Reserve(farm) : new FlexPrio(farm, bound);
        return farm.waiting().groups().stream().anyMatch(group -> group.oldest().promoted())
                ? new PromotedFirst(usual, new FlexPrio(farm, UpperBound.ZERO))
                : usual;
    }

    /** A task has agents, and fits none of them or lacks a resource. */
    void blocked(Task task, Shape shape);

    /** Whether it would make no difference, for the rest of the pass, to hear that this task is blocked. */
    boolean ignores(Task task, Shape shape);

    Clearance judge(Attempt attempt);

    /** Makes an attempt that was not held. The task is not on the agent yet. */
    List<Overtake> carryOut(Attempt attempt);

    /** A task stays in the queue because it is held on each of these agents. Returns who it is held for. */
    Task holdBack(Task task, Shape shape, List<AgentState> agents);

    /** Who these would be held for, if it is already plain that each is held wherever it fits. */
    default @Nullable Task knownHolder(Dismissal.Slice slice, Shape shape) {
        return null;
    }

    /** Whether the task may be let past where one of another build is held, because its build shares a hold. */
    default boolean favoursBuildOf(Task task) {
        return false;
    }

    /** When the mere passing of time next changes what is held; infinity if it never does. */
    default double nextChange() {
        return Double.POSITIVE_INFINITY;
    }

    BackfillResult result();
}

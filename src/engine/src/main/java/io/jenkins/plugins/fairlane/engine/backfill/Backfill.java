package io.jenkins.plugins.fairlane.engine.backfill;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Shape;
import io.jenkins.plugins.fairlane.engine.plan.BackfillResult;
import io.jenkins.plugins.fairlane.engine.plan.Overtake;
import io.jenkins.plugins.fairlane.engine.policy.BackfillMethod;
import io.jenkins.plugins.fairlane.engine.policy.UpperBound;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.TaskGroup;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** One pass's knowledge of the blocked tasks that it has met. */
public interface Backfill {
    static Backfill of(Farm farm) {
        Backfill usual = farm.policy().backfill() == BackfillMethod.RESERVE
                ? new Reserve(farm)
                : new FlexPrio(farm, new OvertakeLedger(farm));
        return farm.snapshot().waiting().groups().stream()
                        .anyMatch(group -> group.oldest().promoted())
                ? new PromotedFirst(usual, new FlexPrio(farm, new OvertakeLedger(farm, UpperBound.ZERO)))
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

    /** Who the task would be held for, if it is already plain that it is held wherever it fits, as any of these blocks. */
    default @Nullable Task knownHolder(Task task, List<TaskGroup.Block> blocks, Shape shape) {
        return null;
    }

    /** Whether a task like this one may be held where one of another build is not. */
    default boolean tellsBuildsApart(Task task) {
        return false;
    }

    /** Whether the task may be let past where one of another build is held, because its build shares a hold. */
    default boolean favoursBuildOf(Task task) {
        return false;
    }

    /** The work by which tasks that can only overtake compete; empty if they simply go in order. */
    default OptionalDouble competingWork(Task task) {
        return OptionalDouble.empty();
    }

    /** When the mere passing of time next changes what is held; infinity if it never does. */
    default double nextChange() {
        return Double.POSITIVE_INFINITY;
    }

    BackfillResult result();
}

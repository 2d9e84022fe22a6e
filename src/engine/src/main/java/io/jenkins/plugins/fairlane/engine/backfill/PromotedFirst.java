package io.jenkins.plugins.fairlane.engine.backfill;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Shape;
import io.jenkins.plugins.fairlane.engine.order.Dismissal;
import io.jenkins.plugins.fairlane.engine.plan.BackfillResult;
import io.jenkins.plugins.fairlane.engine.plan.Overtake;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Nothing overtakes a promoted task, whatever the policy's backfill allows for others.
 *
 * @param strict hears of the promoted tasks only
 */
record PromotedFirst(Backfill usual, Backfill strict) implements Backfill {
    @Override
    public void blocked(Task task, Shape shape) {
        if (task.promoted()) {
            strict.blocked(task, shape);
        }
        usual.blocked(task, shape);
    }

    @Override
    public boolean ignores(Task task, Shape shape) {
        return !task.promoted() && usual.ignores(task, shape);
    }

    @Override
    public Clearance judge(Attempt attempt) {
        return strict.judge(attempt) == Clearance.HELD ? Clearance.HELD : usual.judge(attempt);
    }

    @Override
    public List<Overtake> carryOut(Attempt attempt) {
        return usual.carryOut(attempt);
    }

    @Override
    public Task holdBack(Task task, Shape shape, List<AgentState> agents) {
        List<AgentState> forPromoted = agents.stream()
                .filter(agent -> strict.judge(new Attempt(task, agent)) == Clearance.HELD)
                .toList();
        Task holder =
                forPromoted.isEmpty() ? usual.holdBack(task, shape, agents) : strict.holdBack(task, shape, forPromoted);
        if (task.promoted()) {
            strict.blocked(task, shape);
        }
        return holder;
    }

    @Override
    public @Nullable Task knownHolder(Dismissal.Slice slice, Shape shape) {
        return slice.example().promoted() ? null : usual.knownHolder(slice, shape);
    }

    @Override
    public boolean favoursBuildOf(Task task) {
        return usual.favoursBuildOf(task);
    }

    @Override
    public double nextChange() {
        return usual.nextChange();
    }

    @Override
    public BackfillResult result() {
        return usual.result();
    }
}

package io.jenkins.plugins.fairlane.engine.pass;

import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives its latest plan again for as long as nothing has changed, since passes in between start nothing. */
public final class CachingPlanner implements Planner {
    private @Nullable Snapshot planned;
    private Plan plan = Plan.of(List.of(), List.of());

    @Override
    public Plan plan(Snapshot snapshot, Memory memory) {
        if (planned == null || !stillHolds(planned, snapshot)) {
            planned = null;
            plan = Pass.planWithPlaces(snapshot, memory);
            planned = snapshot;
        }
        return plan;
    }

    /** The memory has changed, and not through a start or an end, which a snapshot would show. */
    public void forget() {
        planned = null;
    }

    private boolean stillHolds(Snapshot then, Snapshot now) {
        return plan.starts().isEmpty()
                && plan.orders().isEmpty()
                && now.now() >= then.now()
                && now.now() + Task.TIME_TOLERANCE < plan.nextPassAt()
                && now.fleet() == then.fleet()
                && now.phase() == then.phase()
                && now.offline().equals(then.offline())
                && now.samples().equals(then.samples())
                && now.refusals().equals(then.refusals())
                && now.provisioning().equals(then.provisioning())
                && now.lockableTotals().equals(then.lockableTotals())
                && now.running().isSameAs(then.running())
                && now.waiting().hasGroupsOf(then.waiting());
    }
}

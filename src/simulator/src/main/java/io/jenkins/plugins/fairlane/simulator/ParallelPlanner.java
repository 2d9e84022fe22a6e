package io.jenkins.plugins.fairlane.simulator;

import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.pass.Planner;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import java.util.List;

/** Plans a farm's partitions on all processors. That is safe, since planners only read what they are given. */
record ParallelPlanner(Planner planner) implements Planner {
    @Override
    public Plan plan(Snapshot snapshot, Memory memory) {
        return planner.plan(snapshot, memory);
    }

    @Override
    public List<Plan> planEach(List<Snapshot> parts, Memory memory) {
        return parts.parallelStream().map(part -> plan(part, memory)).toList();
    }
}

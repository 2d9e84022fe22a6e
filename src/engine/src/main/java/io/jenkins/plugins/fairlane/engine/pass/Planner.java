package io.jenkins.plugins.fairlane.engine.pass;

import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import java.util.List;

/** Anything that makes plans: {@link Pass#plan}, or a baseline to compare it with. */
@FunctionalInterface
public interface Planner {
    Plan plan(Snapshot snapshot, Memory memory);

    /** For parts of a farm that share nothing, at one instant. They may be planned in any order, or all at once. */
    default List<Plan> planEach(List<Snapshot> parts, Memory memory) {
        return parts.stream().map(part -> plan(part, memory)).toList();
    }
}

package io.jenkins.plugins.fairlane.engine.pass;

import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;

/** Anything that makes plans: {@link Pass#plan}, or a baseline to compare it with. */
@FunctionalInterface
public interface Planner {
    Plan plan(Snapshot snapshot, Memory memory);
}

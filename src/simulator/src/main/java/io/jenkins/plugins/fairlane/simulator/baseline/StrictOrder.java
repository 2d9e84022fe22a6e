package io.jenkins.plugins.fairlane.simulator.baseline;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Shape;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.pass.Planner;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Tasks start in one fixed order, ties by arrival, and none passes a blocked one on any of its agents. */
enum StrictOrder implements Planner {
    ARRIVAL((task, memory) -> 0),
    PRIORITY((task, memory) -> task.spec().priority()),
    /** By what a scheduler can know, which is history and estimates. */
    SHORTEST((task, memory) -> Objects.requireNonNullElse(memory.jobs().prediction(task), Double.POSITIVE_INFINITY)),
    BIGGEST((task, memory) -> -task.load());

    private final Rank rank;

    StrictOrder(Rank rank) {
        this.rank = rank;
    }

    @Override
    public Plan plan(Snapshot snapshot, Memory memory) {
        List<Task> order = snapshot.waiting().stream()
                .map(task -> new Ranked(task, rank.of(task, memory)))
                .sorted(Comparator.comparingDouble(Ranked::rank))
                .map(Ranked::task)
                .toList();
        return new NoOvertaking(snapshot, memory).through(order);
    }

    private interface Rank {
        double of(Task task, Memory memory);
    }

    private record Ranked(Task task, double rank) {}

    private static final class NoOvertaking extends BaselinePass {
        private final Set<Shape> blockedShapes = new HashSet<>();
        private final BitSet held = new BitSet();

        NoOvertaking(Snapshot snapshot, Memory memory) {
            super(snapshot, memory);
        }

        @Override
        boolean allows(Task task, AgentState agent) {
            return !held.get(agent.host().index());
        }

        @Override
        void blocked(Task task, Shape shape) {
            if (blockedShapes.add(shape)) {
                shape.agents().forEach(agent -> held.set(agent.host().index()));
            }
        }
    }
}

package io.jenkins.plugins.fairlane.simulator.baseline;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Shape;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.pass.Planner;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.TaskGroup;
import io.jenkins.plugins.fairlane.report.trial.ArrivalOrder;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToDoubleBiFunction;

/** Tasks start in one fixed order, ties by arrival, and none passes a blocked one on any of its agents. */
enum StrictOrder implements Planner {
    ARRIVAL((task, memory) -> 0),
    PRIORITY((task, memory) -> task.spec().priority()),
    /** By what a scheduler can know, which is history and estimates. */
    SHORTEST((task, memory) -> Objects.requireNonNullElse(memory.jobs().prediction(task), Double.POSITIVE_INFINITY)),
    BIGGEST((task, memory) -> -task.load());

    private final ToDoubleBiFunction<Task, Memory> rank;

    StrictOrder(ToDoubleBiFunction<Task, Memory> rank) {
        this.rank = rank;
    }

    @Override
    public Plan plan(Snapshot snapshot, Memory memory) {
        NoOvertaking pass = new NoOvertaking(new Farm(snapshot, memory));
        ArrivalOrder order = new ArrivalOrder();
        for (TaskGroup group : pass.farm.groups()) {
            if (this == SHORTEST) {
                double best = Double.POSITIVE_INFINITY;
                for (TaskGroup.Block block : group.blocks()) {
                    best = Math.min(best, rank.applyAsDouble(block.example(), memory));
                }
                order.add(
                        best,
                        group.tasks(),
                        () -> group.blocks()
                                .forEach(block ->
                                        order.add(rank.applyAsDouble(block.example(), memory), block.bySubmission())));
            } else {
                order.add(rank.applyAsDouble(group.oldest(), memory), group.tasks());
            }
        }
        pass.through(order);
        return pass.plan();
    }

    private static final class NoOvertaking extends BaselinePass {
        private final Set<Shape> blockedShapes = new HashSet<>();
        private final BitSet held = new BitSet();

        /** The agents that had an idle executor, and are not held. */
        private final BitSet open = new BitSet();

        private final boolean anyNested;

        NoOvertaking(Farm farm) {
            super(farm, true);
            anyNested = farm.groups().stream().anyMatch(group -> group.key().parent() != null);
            for (String label : farm.snapshot().labelsWaitedFor()) {
                farm.label(label)
                        .agents()
                        .forEach(agent -> open.set(agent.host().index(), agent.online() && agent.idleExecutors() > 0));
            }
        }

        @Override
        boolean isOpen() {
            return anyNested || !open.isEmpty();
        }

        @Override
        boolean allows(Task task, AgentState agent) {
            return !held.get(agent.host().index());
        }

        @Override
        void blocked(Task task, Shape shape) {
            if (blockedShapes.add(shape)) {
                shape.agents().forEach(agent -> held.set(agent.host().index()));
                open.andNot(held);
            }
        }
    }
}

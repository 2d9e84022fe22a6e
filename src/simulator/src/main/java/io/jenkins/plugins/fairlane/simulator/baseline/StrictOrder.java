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
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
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
        Map<Double, List<List<Task>>> byRank = new TreeMap<>();
        for (TaskGroup group : pass.farm.groups()) {
            for (List<Task> tasks : this == SHORTEST
                    ? group.blocks().stream().map(TaskGroup.Block::bySubmission).toList()
                    : List.of(group.tasks())) {
                byRank.computeIfAbsent(rank.applyAsDouble(tasks.get(0), memory), absent -> new ArrayList<>())
                        .add(tasks);
            }
        }
        byRank.values().forEach(lists -> pass.through(lists.stream()));
        return pass.plan();
    }

    private static final class NoOvertaking extends BaselinePass {
        private final Set<Shape> blockedShapes = new HashSet<>();
        private final BitSet held = new BitSet();

        NoOvertaking(Farm farm) {
            super(farm, true);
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

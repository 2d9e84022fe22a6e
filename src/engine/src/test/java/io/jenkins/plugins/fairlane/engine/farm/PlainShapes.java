package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/** Shapes that remember nothing from earlier in a pass. */
public final class PlainShapes {
    private PlainShapes() {}

    public static Shape of(Task task, Farm farm) {
        Constraints own = farm.constraints().of(task, farm.label(task.label()).labelAgents());
        BitSet awaited = farm.constraints().awaitedBy(task);
        return of(
                task,
                farm,
                awaited == null || of(task, farm, own.onlyOn(awaited)).agents().isEmpty() ? own : own.onlyOn(awaited));
    }

    private static Shape of(Task task, Farm farm, Constraints constraints) {
        Shape.Key key = new Shape.Key(
                Resources.Request.of(task),
                farm.cloudAccess().requestsOf(task),
                farm.nesting().isNested(task),
                farm.cloudAccess().refusing(task, farm.label(task.label()).labelAgents()),
                constraints);
        Shape shape = new Shape(farm, farm.label(task.label()), task, key);
        return shape.labelAgents().isSized() ? shape.needing(farm.sizes().needsOf(task)) : shape;
    }

    /** Asks every agent and cloud of the farm. */
    public static List<AgentState> fitting(Task task, Farm farm) {
        Shape shape = of(task, farm);
        return Stream.concat(
                        farm.agents().stream(),
                        farm.snapshot().fleet().clouds().stream().map(cloud -> farm.cloud(cloud.cloud())))
                .filter(agent -> shape.fits(task, agent))
                .toList();
    }
}

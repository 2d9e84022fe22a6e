package io.jenkins.plugins.fairlane.simulator.baseline;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Shape;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.plan.Wait;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One walk through the queue that keeps to limits and caps, and puts each task on the least loaded agent allowed. */
abstract class BaselinePass {
    final Farm farm;

    BaselinePass(Snapshot snapshot, Memory memory) {
        farm = new Farm(snapshot, memory);
    }

    /** Whether a task that fits the agent may start there, given those that were blocked before it. */
    abstract boolean allows(Task task, AgentState agent);

    abstract void blocked(Task task, Shape shape);

    final Plan through(List<Task> order) {
        List<Start> starts = new ArrayList<>();
        List<Wait> waits = new ArrayList<>(order.size());
        for (Task task : order) {
            Shape shape = farm.shape(task);
            Reason cap = farm.capOn(task);
            AgentState agent = cap == null && shape.fitsAnywhere(task) ? choose(task, shape) : null;
            if (agent != null) {
                farm.place(task, agent);
                starts.add(Start.of(task, farm.snapshot().fleet(), agent.host()));
            } else if (cap != null || shape.lacksResources()) {
                waits.add(new Wait(task, cap == null ? farm.whyNot(task, shape) : cap));
            } else {
                blocked(task, shape);
                waits.add(new Wait(task, farm.whyNot(task, shape)));
            }
        }
        return Plan.of(starts, waits);
    }

    /** An awaited task is never held back, or the block that waits for it could hold its agent for ever. */
    private @Nullable AgentState choose(Task task, Shape shape) {
        boolean awaited = farm.nesting().isAwaited(task);
        AgentState best = null;
        for (AgentState agent : shape.fitting(task)) {
            // Clouds come last, and are asked only if no agent will do.
            boolean better =
                    best == null || agent.host().isCloud() == best.host().isCloud() && agent.load() < best.load();
            if (better && (awaited || allows(task, agent))) {
                best = agent;
            }
        }
        return best;
    }
}

package io.jenkins.plugins.fairlane.simulator.baseline;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Diagnosis;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Shape;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.plan.Verdict;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.report.trial.ArrivalOrder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One walk through the queue that keeps to limits and caps, and puts each task on the least loaded agent allowed. */
abstract class BaselinePass {
    final Farm farm;
    private final boolean holdsAlike;
    private final List<Start> starts = new ArrayList<>();
    private final List<Verdict> verdicts = new ArrayList<>();

    /** @param holdsAlike whether all tasks of a group are held where one is */
    BaselinePass(Farm farm, boolean holdsAlike) {
        this.farm = farm;
        this.holdsAlike = holdsAlike;
    }

    /** Whether a task that fits the agent may start there, given those that were blocked before it. */
    abstract boolean allows(Task task, AgentState agent);

    abstract void blocked(Task task, Shape shape);

    /** Whether a task may yet be allowed anywhere. */
    abstract boolean isOpen();

    /** Gives the tasks their turns. Each list is from one group. */
    final void through(ArrivalOrder order) {
        order.forEach(this::turn, this::isOpen);
    }

    final Plan plan() {
        return Plan.of(starts, verdicts);
    }

    private int turn(List<Task> alike) {
        Task task = alike.get(0);
        Shape shape = farm.shape(task);
        Reason cap = farm.capOn(task);
        boolean fits = cap == null && shape.fitsAnywhere(task);
        AgentState agent = fits && isOpen() ? choose(task, shape) : null;
        if (agent != null) {
            farm.place(task, agent);
            starts.add(Start.of(task, farm.fleet(), agent.host()));
            return 1;
        }
        if (cap == null && !shape.lacksResources()) {
            blocked(task, shape);
        }
        boolean byBuild = farm.fitsByBuild(task);
        List<Task> left = cap == null && (byBuild || fits && !holdsAlike) ? List.of(task) : alike;
        verdicts.add(new Verdict(left, cap == null ? Diagnosis.whyNot(task, farm) : cap));
        return left.size();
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

package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.snapshot.Limits;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whether one task fits one agent, or the farm's totals, as occupants come and go in a search or a forecast. The farm is
 * not changed.
 */
public final class Fit {
    private final Resources used;
    private final Limits limits;
    private final Task task;
    private final Amounts wanted;
    private final boolean nested;
    private final boolean knowsBuild;
    private final @Nullable Shape shape;
    private final @Nullable AgentState agent;
    private int ofOwnBuild;

    /** For the farm's totals. */
    Fit(Resources used, Limits limits, Task task, Amounts wanted) {
        this.used = used.copy();
        this.limits = limits;
        this.task = task;
        this.wanted = wanted;
        this.nested = false;
        this.knowsBuild = false;
        this.shape = null;
        this.agent = null;
    }

    private Fit(AgentState agent, Task task, Shape shape, boolean knowsBuild) {
        this.used = agent.copyOfUsed(shape);
        this.limits = shape.limitsOn(agent);
        this.task = task;
        this.wanted = task.resources();
        this.nested = shape.nested();
        this.knowsBuild = knowsBuild;
        this.shape = shape;
        this.agent = agent;
    }

    /** For a task on the agent as it is now. */
    public static Fit on(AgentState agent, Task task, Shape shape) {
        Fit fit = new Fit(agent, task, shape, true);
        for (Occupant occupant : agent.occupants()) {
            fit.ofOwnBuild += fit.isOfOwnBuild(occupant) ? 1 : 0;
        }
        return fit;
    }

    /** For any task of this shape whose build runs nothing there. */
    public static Fit forAnyBuild(AgentState agent, Shape shape) {
        return new Fit(agent, shape.example(), shape, false);
    }

    public void add(Occupant occupant) {
        count(occupant, 1);
    }

    public void remove(Occupant occupant) {
        count(occupant, -1);
    }

    public boolean fits() {
        return Resources.Shortage.NONE
                == (shape == null || agent == null
                        ? used.shortageFor(task, wanted, limits, ofOwnBuild)
                        : used.shortageFor(task, shape, agent, limits, ofOwnBuild));
    }

    /** Whether the task's named resources are free, whatever else it lacks. */
    public boolean hasResources() {
        return used.lacking(wanted, limits) == null;
    }

    /** Whether the task would fit if nothing else were there. */
    public boolean isLargeEnough() {
        return Resources.isLargeEnough(limits, task, wanted);
    }

    /** False if the task cannot fit whichever so many of the candidates leave. */
    public boolean mayFitWithout(int count, List<Occupant> candidates) {
        return used.mayBeFreedBy(count, candidates, task, wanted, limits);
    }

    /** Whether the task can never run beside this occupant, however much room there is. */
    public boolean excludes(Occupant occupant) {
        return !occupant.isOverlookedBy(nested)
                && !isOfOwnBuild(occupant)
                && Resources.isExclusive(task, limits, occupant.task().spec().exclusive());
    }

    private void count(Occupant occupant, int sign) {
        used.count(occupant, occupant.takesOf(limits), occupant.isOverlookedBy(nested), sign);
        ofOwnBuild += isOfOwnBuild(occupant) ? sign : 0;
    }

    private boolean isOfOwnBuild(Occupant occupant) {
        return knowsBuild && !occupant.isOverlookedBy(nested) && occupant.sharesBuildWith(task);
    }
}

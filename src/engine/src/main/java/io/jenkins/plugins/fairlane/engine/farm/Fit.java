package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;

/** Whether one task fits one agent as occupants come and go, in a search or a forecast. The agent is not changed. */
public final class Fit {
    private final Host host;
    private final Task task;
    private final boolean nested;
    private final Resources used;
    private final boolean knowsBuild;
    private int ofOwnBuild;

    private Fit(AgentState agent, Task task, boolean nested, boolean knowsBuild) {
        this.host = agent.host();
        this.task = task;
        this.nested = nested;
        this.knowsBuild = knowsBuild;
        this.used = agent.used(nested).copy();
    }

    /** For a task on the agent as it is now. */
    public static Fit on(AgentState agent, Task task, boolean nested) {
        Fit fit = new Fit(agent, task, nested, true);
        for (Occupant occupant : agent.occupants()) {
            fit.ofOwnBuild += fit.isOfOwnBuild(occupant) ? 1 : 0;
        }
        return fit;
    }

    /** For any task of this shape whose build runs nothing there. */
    public static Fit forAnyBuild(AgentState agent, Shape shape) {
        return new Fit(agent, shape.example(), shape.nested(), false);
    }

    public void add(Occupant occupant) {
        count(occupant, 1);
    }

    public void remove(Occupant occupant) {
        count(occupant, -1);
    }

    public boolean fits() {
        return used.shortageFor(task, host, ofOwnBuild) == Resources.Shortage.NONE;
    }

    /** False if the task cannot fit whichever so many of the candidates leave. */
    public boolean mayFitWithout(int count, List<Occupant> candidates) {
        return used.mayBeFreedBy(count, candidates, task, host);
    }

    /** Whether the task can never run beside this occupant, however much room there is. */
    public boolean excludes(Occupant occupant) {
        return !occupant.isOverlookedBy(nested)
                && !isOfOwnBuild(occupant)
                && Resources.isExclusive(task, host, occupant.task().spec().exclusive());
    }

    private void count(Occupant occupant, int sign) {
        used.count(occupant.task(), occupant.isOverlookedBy(nested), sign);
        ofOwnBuild += isOfOwnBuild(occupant) ? sign : 0;
    }

    private boolean isOfOwnBuild(Occupant occupant) {
        return knowsBuild && !occupant.isOverlookedBy(nested) && occupant.sharesBuildWith(task);
    }
}

package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;

/** Whether one task fits one agent beside some set of occupants: the present ones, or those expected later. */
public final class Fit {
    private final Host host;
    private final Task task;
    private final boolean nested;
    private final boolean ownBuildIsWelcome;
    private long executors;
    private long load;
    private int strangers;
    private int exclusiveOccupants;

    private Fit(Host host, Task task, boolean nested, boolean ownBuildIsWelcome) {
        this.host = host;
        this.task = task;
        this.nested = nested;
        this.ownBuildIsWelcome = ownBuildIsWelcome;
    }

    /** The room for a task on the agent as it is now. */
    public static Fit on(AgentState agent, Task task, boolean nested) {
        return new Fit(agent.host(), task, nested, true).with(agent.occupants());
    }

    /** The room for a task on an agent that runs nothing yet, beside others that would start there with it. */
    public static Fit beside(List<Occupant> others, Host host, Task task) {
        return new Fit(host, task, false, true).with(others);
    }

    /** The room for any task of this shape whose build runs nothing there. */
    public static Fit forAnyBuild(AgentState agent, Shape shape) {
        return new Fit(agent.host(), shape.example(), shape.nested(), false).with(agent.occupants());
    }

    public void add(Occupant occupant) {
        count(occupant, 1);
    }

    public void remove(Occupant occupant) {
        count(occupant, -1);
    }

    public boolean fits() {
        return missingExecutors() == 0 && excessLoad() == 0 && !breaksExclusivity();
    }

    public long missingExecutors() {
        return Math.max(0, executors + task.executors() - host.executors());
    }

    public long excessLoad() {
        return host.maxLoad() == Policy.UNLIMITED ? 0 : Math.max(0, load + task.load() - host.maxLoad());
    }

    public boolean breaksExclusivity() {
        return strangers > 0 && (needsWholeAgent() || exclusiveOccupants > 0);
    }

    /** Whether the task can never run beside this occupant, however much room there is. */
    public boolean excludes(Occupant occupant) {
        return counts(occupant)
                && isStranger(occupant)
                && (needsWholeAgent() || occupant.task().spec().exclusive());
    }

    private Fit with(List<Occupant> occupants) {
        for (Occupant occupant : occupants) {
            add(occupant);
        }
        return this;
    }

    private void count(Occupant occupant, int sign) {
        executors += (long) sign * occupant.task().executors();
        if (counts(occupant)) {
            load += (long) sign * occupant.load();
            strangers += isStranger(occupant) ? sign : 0;
            exclusiveOccupants += occupant.task().spec().exclusive() ? sign : 0;
        }
    }

    /** A block that waits for a nested task must not keep any nested task out, or limits could deadlock. */
    private boolean counts(Occupant occupant) {
        return !(nested && occupant.awaitsNested());
    }

    private boolean isStranger(Occupant occupant) {
        return !(ownBuildIsWelcome && occupant.sharesBuildWith(task));
    }

    private boolean needsWholeAgent() {
        return host.exclusive() || task.spec().exclusive();
    }
}

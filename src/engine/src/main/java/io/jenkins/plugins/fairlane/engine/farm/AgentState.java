package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.history.AgentHistory;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One agent during a pass. */
public final class AgentState {
    private final Host host;
    private final boolean online;
    private final @Nullable AgentHistory history;
    private final boolean broken;
    private final List<Occupant> occupants = new ArrayList<>(4);
    private final List<LabelState> scopes = new ArrayList<>(2);
    private double restsUntil = Double.NEGATIVE_INFINITY;
    private boolean resting;
    private boolean draining;
    private int usedExecutors;
    private long load;
    private long loadOfWaitingBlocks;
    private int exclusiveOccupants;
    private int changes;

    AgentState(Host host, Snapshot snapshot, @Nullable AgentHistory history) {
        this.host = host;
        this.online = !snapshot.offline().contains(host.name());
        this.history = history;
        this.broken = history != null
                && snapshot.policy().restFailingAgents()
                && history.health().broken();
        if (broken) {
            // A time in the future means that the clock was set back; that must not prolong the rest.
            double tried = history.health().lastTried();
            restsUntil = tried > snapshot.now()
                    ? snapshot.now()
                    : tried + snapshot.policy().halfLifeSeconds();
            resting = snapshot.now() + Task.TIME_TOLERANCE < restsUntil;
        }
    }

    public Host host() {
        return host;
    }

    public String name() {
        return host.name();
    }

    public boolean online() {
        return online;
    }

    public @Nullable AgentHistory history() {
        return history;
    }

    /** Whether it keeps failing. It then rests, except for one task now and then. */
    public boolean broken() {
        return broken;
    }

    public boolean resting() {
        return resting;
    }

    public double restsUntil() {
        return restsUntil;
    }

    /** Whether preempted tasks are still leaving. Its occupants are then those it will have afterwards. */
    public boolean draining() {
        return draining;
    }

    public List<Occupant> occupants() {
        return occupants;
    }

    public long load() {
        return load;
    }

    public int idleExecutors() {
        return Math.max(0, host.executors() - usedExecutors);
    }

    /** Grows whenever its occupants change, so that results derived from them can be cached. */
    public int changes() {
        return changes;
    }

    public int tasksOfSameBuild(Task task) {
        int count = 0;
        for (Occupant occupant : occupants) {
            count += occupant.sharesBuildWith(task) ? 1 : 0;
        }
        return count;
    }

    /** The same answer as {@link Fit#forAnyBuild}, in constant time unless exclusivity is in play. */
    boolean admitsAnyBuild(Shape shape) {
        return hasSpaceFor(shape)
                && (exclusiveOccupants == 0
                                && !host.exclusive()
                                && !shape.example().spec().exclusive()
                        || Fit.forAnyBuild(this, shape).fits());
    }

    boolean hasSpaceFor(Shape shape) {
        Task task = shape.example();
        long counted = shape.nested() ? load - loadOfWaitingBlocks : load;
        return !draining
                && idleExecutors() >= task.executors()
                && (host.maxLoad() == Policy.UNLIMITED || counted + task.load() <= host.maxLoad());
    }

    void watch(LabelState scope) {
        scopes.add(scope);
    }

    void add(Occupant occupant) {
        occupants.add(occupant);
        count(occupant, 1);
    }

    void evict(Occupant occupant) {
        occupants.removeIf(present -> present == occupant);
        count(occupant, -1);
        draining = true;
    }

    /** A broken agent that has just been given its one task rests again. */
    void tried() {
        resting = broken;
    }

    private void count(Occupant occupant, int sign) {
        long change = (long) sign * occupant.load();
        usedExecutors += sign * occupant.task().executors();
        load += change;
        loadOfWaitingBlocks += occupant.awaitsNested() ? change : 0;
        exclusiveOccupants += occupant.task().spec().exclusive() ? sign : 0;
        changes++;
        for (LabelState scope : scopes) {
            scope.share(occupant.task().team()).add(change);
        }
    }
}

package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.history.AgentHistory;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.engine.snapshot.AgentSample;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Limits;
import io.jenkins.plugins.fairlane.engine.snapshot.Provisioning;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One agent, or one cloud, during a pass. */
public final class AgentState {

    private final Host host;
    private final boolean online;
    private final Provisioning.@Nullable Launch launch;
    private final @Nullable AgentHistory history;
    private final boolean broken;

    /** Its cloud, if it is a slot of one that has a totalLoad or a quota. */
    private final @Nullable AgentState limitedBy;

    /** Null unless tasks book its memory. */
    private final @Nullable MachineState machine;

    private final AgentSample sample;
    private final Size guess;

    private final List<Occupant> occupants = new ArrayList<>(4);
    private final List<Occupant> evicted = new ArrayList<>();
    private final List<LabelState> labels = new ArrayList<>(2);
    private final Resources used = new Resources();
    private final Resources usedAgainstNested = new Resources();
    private double restsUntil = Double.NEGATIVE_INFINITY;
    private boolean resting;
    private int changes;

    AgentState(
            Host host,
            Snapshot snapshot,
            @Nullable AgentHistory history,
            @Nullable AgentState limitedBy,
            @Nullable MachineState machine) {
        this.host = host;
        this.limitedBy = limitedBy;
        this.machine = machine;
        this.sample = snapshot.samples().getOrDefault(host.name(), AgentSample.NONE);
        this.guess = machine == null ? Size.NONE : TaskSizes.guessOn(host, machine.executors());
        boolean leaving =
                host.cloud() != null && snapshot.provisioning().leaving().contains(host.name());
        this.online = !leaving && !snapshot.offline().contains(host.name());
        this.launch = host.cloud() == null || leaving
                ? null
                : snapshot.provisioning().launches().get(host.name());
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

    /** Null unless a cloud is bringing it, or has just done so. */
    public Provisioning.@Nullable Launch launch() {
        return launch;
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
        return !evicted.isEmpty();
    }

    /** A cloud stays open while it drains, for as much as fits beside those that are leaving. */
    boolean drainsAgainst(Shape shape) {
        if (!draining() || !host.isCloud()) {
            return draining();
        }
        return withLeaving(shape).shortageFor(shape.example(), shape, this, shape.limitsOn(this), 0)
                != Resources.Shortage.NONE;
    }

    /** An agent that its task has left behind counts as no load, so its cloud may have filled up meanwhile. */
    boolean exceedsTotalLoad(Shape shape) {
        if (limitedBy == null) {
            return false;
        }
        Resources ofCloud = limitedBy.withLeaving(shape);
        return !ofCloud.fitsLoad(shape.example(), limitedBy.host.maxLoad())
                || ofCloud.shortageOf(shape.requests(), limitedBy.host.size()) != Resources.Shortage.NONE;
    }

    public List<Occupant> occupants() {
        return occupants;
    }

    public boolean holds(Occupant occupant) {
        return occupants.contains(occupant);
    }

    List<Occupant> evicted() {
        return evicted;
    }

    public long load() {
        return used.load();
    }

    /** By its own tasks; for a cloud, what its pods request. */
    public Size booked() {
        return used.size();
    }

    /** How much of its machine is booked, to compare agents by. NaN unless tasks book its memory. */
    public double bookedPart() {
        return machine == null
                ? Double.NaN
                : machine.booked(false).bookedPartOf(host.limits().size());
    }

    /** The latest; one that says nothing if there is none. */
    public AgentSample sample() {
        return sample;
    }

    /** What a task books here if nothing is known of it. */
    Size guess() {
        return guess;
    }

    @Nullable
    MachineState machine() {
        return machine;
    }

    public Amounts resourcesInUse() {
        return used.named();
    }

    public int busyExecutors() {
        return (int) (host.isCloud() ? used.slots() : used.executors());
    }

    public int idleExecutors() {
        return Math.max(0, host.executors() - busyExecutors());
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

    /** What its occupants take, as that counts against a nested task or any other. */
    Resources used(boolean nested) {
        return nested ? usedAgainstNested : used;
    }

    /** The same for a task of the shape, with what else takes the cores and the memory of its machine. */
    Resources copyOfUsed(Shape shape) {
        Resources all = used(shape.nested()).copy();
        if (machine != null && shape.needs() != null) {
            machine.addOtherMemoryTo(all);
            if (machine.isShared()) {
                all.countSizeOf(machine.booked(shape.nested()), 1);
                all.countSizeOf(withLeaving(shape), -1);
            }
        }
        return all;
    }

    /** For a task of the shape whose build runs nothing here, in constant time. */
    Resources.Shortage shortageFor(Shape shape) {
        Resources.Shortage own = shortageFor(shape, shape.limitsOn(this));
        return own == Resources.Shortage.NONE && exceedsTotalLoad(shape) ? Resources.Shortage.LOAD : own;
    }

    /** The same within other limits, whatever its cloud has left. */
    Resources.Shortage shortageFor(Shape shape, Limits limits) {
        Resources taken = machine == null || shape.needs() == null ? used(shape.nested()) : copyOfUsed(shape);
        return taken.shortageFor(shape.example(), shape, this, limits, 0);
    }

    void watch(LabelState label) {
        labels.add(label);
    }

    void add(Occupant occupant) {
        occupants.add(occupant);
        count(occupant, 1);
        countOnMachine(occupant, 1);
    }

    void remove(Occupant occupant) {
        occupants.remove(occupant);
        count(occupant, -1);
        countOnMachine(occupant, -1);
    }

    void countAgents(int agents, int theirLoad) {
        used.countSlots(agents, theirLoad);
        usedAgainstNested.countSlots(agents, theirLoad);
        changes++;
        labels.forEach(LabelState::changed);
    }

    /** For a pod that outlasts its tasks, and so is no occupant of its cloud. */
    void countRequests(Booked requests, int sign) {
        used.count(requests, sign);
        usedAgainstNested.count(requests, sign);
    }

    void evict(Occupant occupant) {
        occupants.remove(occupant);
        count(occupant, -1);
        evicted.add(occupant);
    }

    /** A broken agent that has just been given its one task rests again, so nothing is to wait for it. */
    void tried() {
        if (broken) {
            resting = true;
            labels.forEach(LabelState::forgetShapes);
        }
    }

    private Resources withLeaving(Shape shape) {
        Resources stillUsed = used(shape.nested()).copy();
        evicted.forEach(victim -> stillUsed.count(victim, victim.task().resources(), false, 1));
        return stillUsed;
    }

    private void countOnMachine(Occupant occupant, int sign) {
        if (machine != null) {
            machine.count(occupant, sign);
        }
    }

    private void count(Occupant occupant, int sign) {
        Task task = occupant.task();
        used.count(occupant, task.resources(), occupant.isOverlookedBy(false), sign);
        usedAgainstNested.count(occupant, task.resources(), occupant.isOverlookedBy(true), sign);
        changes++;
        for (LabelState label : labels) {
            label.count(occupant, this, sign);
        }
    }
}

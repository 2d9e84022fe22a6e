package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.LabelAgents;
import io.jenkins.plugins.fairlane.engine.snapshot.Provisioning;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.TaskGroup;
import io.jenkins.plugins.fairlane.engine.snapshot.TaskQueue;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The farm as a snapshot shows it, plus what the pass has decided so far. */
public final class Farm {
    private final Snapshot snapshot;
    private final Memory memory;

    private final AgentStates agents;

    private final Nesting nesting;
    private final CloudAccess cloudAccess;
    private final Quotas quotas;
    private final ActiveBuilds activeBuilds;
    private final Deadlocks deadlocks;
    private final TaskPriorities priorities;
    private final ConstraintFinder constraints;
    private final TaskSizes sizes = new TaskSizes(this);

    private final Map<String, LabelState> labels = new HashMap<>();
    private final Map<List<Host>, LabelState> cloudLabels = new HashMap<>();

    private final Holdings holdings;
    private boolean hasExclusivity;
    private int stillWaiting;
    private int changes;
    private @Nullable List<TaskGroup> groups;

    public Farm(Snapshot snapshot, Memory memory) {
        this(snapshot, memory, false);
    }

    private Farm(Snapshot snapshot, Memory memory, boolean lastingOnly) {
        this.snapshot = snapshot;
        this.memory = memory;
        this.nesting = new Nesting(snapshot);
        this.stillWaiting = snapshot.waiting().size();
        this.holdings = new Holdings(this);
        this.agents = new AgentStates(this);
        this.cloudAccess = new CloudAccess(this, snapshot.provisioning());
        this.quotas = new Quotas(snapshot, nesting);
        this.activeBuilds = new ActiveBuilds(snapshot);

        this.deadlocks = new Deadlocks(this);
        this.priorities = new TaskPriorities(this);
        this.constraints = new ConstraintFinder(this, lastingOnly);
        this.hasExclusivity =
                snapshot.fleet().hasExclusiveAgent() || snapshot.running().hasExclusive();
        agents.countShared();
    }

    /** Without what may end with the mere passing of time: rests, bookings, keepIdle and preferences. */
    public static Farm lasting(Snapshot snapshot) {
        return new Farm(snapshot, new Memory(), true);
    }

    public Snapshot snapshot() {
        return snapshot;
    }

    public Policy policy() {
        return snapshot.policy();
    }

    public Fleet fleet() {
        return snapshot.fleet();
    }

    public TaskQueue waiting() {
        return snapshot.waiting();
    }

    public Memory memory() {
        return memory;
    }

    public double now() {
        return snapshot.now();
    }

    /** Whether that time has yet to come, by more than a rounding error. */
    public boolean isAhead(double time) {
        return time > now() + Task.TIME_TOLERANCE;
    }

    public Nesting nesting() {
        return nesting;
    }

    public CloudAccess cloudAccess() {
        return cloudAccess;
    }

    public Quotas quotas() {
        return quotas;
    }

    public ActiveBuilds activeBuilds() {
        return activeBuilds;
    }

    public Deadlocks deadlocks() {
        return deadlocks;
    }

    public TaskPriorities priorities() {
        return priorities;
    }

    public TaskSizes sizes() {
        return sizes;
    }

    public ConstraintFinder constraints() {
        return constraints;
    }

    public AgentState cloud(Cloud cloud) {
        return Objects.requireNonNull(agent(Cloud.hostName(cloud.name())));
    }

    /** In the fleet's order, without the clouds. */
    public List<AgentState> agents() {
        return snapshot.fleet().hosts().stream().map(this::agent).toList();
    }

    public int size() {
        return fleet().size();
    }

    /** The labels that the pass has looked at. */
    public Collection<LabelState> labels() {
        return labels.values();
    }

    public @Nullable AgentState agent(String name) {
        Host host = snapshot.fleet().host(name);
        return host == null ? null : agent(host);
    }

    /** How many tasks are in the queue, less those that this pass has placed. */
    public int stillWaiting() {
        return stillWaiting;
    }

    /** Grows whenever any occupants change, so that results derived from them can be cached. */
    public int changes() {
        return changes;
    }

    public LabelState label(String label) {
        LabelState state = labels.get(label);
        if (state == null) {
            LabelAgents matching = snapshot.fleet().agentsOf(label);
            // Thousands of generated labels may differ in nothing but their names.
            state = matching.hosts().isEmpty() && !matching.clouds().isEmpty()
                    ? cloudLabels.computeIfAbsent(matching.clouds(), absent -> new LabelState(matching, this))
                    : new LabelState(matching, this);
            labels.put(label, state);
        }
        return state;
    }

    public LabelAgents agentsOf(Task task) {
        return label(task.label()).labelAgents();
    }

    /** The waiting tasks in groups, each of one shape and one priority. */
    public List<TaskGroup> groups() {
        if (groups == null) {
            groups = Groups.of(this);
        }
        return groups;
    }

    public Shape shape(Task task) {
        LabelState label = label(task.label());
        boolean nested = nesting.isNested(task);
        Set<String> refusing = cloudAccess.refusing(task, label.labelAgents());
        Constraints own = constraints.of(task, label.labelAgents());
        BitSet awaited = constraints.awaitedBy(task);
        Size requests = cloudAccess.requestsOf(task);
        Shape preferred = awaited == null ? null : label.shape(task, requests, nested, refusing, own.onlyOn(awaited));
        Shape shape = preferred == null || preferred.agents().isEmpty()
                ? label.shape(task, requests, nested, refusing, own)
                : preferred;
        return label.labelAgents().isSized() ? shape.needing(sizes.needsOf(task)) : shape;
    }

    public Usage build(Task task) {
        return holdings.ofBuild(task);
    }

    /** Of the whole farm, without preempted tasks that are still leaving. */
    public Shares shares() {
        return holdings.shares();
    }

    /** The cap that keeps a task from starting, if any. */
    public @Nullable Reason capOn(Task task) {
        return !task.spec().capped() || nesting.isAwaited(task) ? null : quotas.capOn(task);
    }

    /** Counts a waiting task against its quotas as if it ran, on no agent. False, and it does not, if it would exceed one. */
    public boolean admit(Task task) {
        boolean admitted = capOn(task) == null && !quotas.lacks(quotas.wantedBy(task));
        if (admitted) {
            quotas.add(new Occupant(new Running(task, "", now()), false, quotas.takenBy(task), Booked.NOTHING));
            nesting.count(task, 1);
        }
        return admitted;
    }

    /** Puts a waiting task on an agent. */
    public void place(Task task, AgentState agent) {
        keepRoom(task, agent);
        agent.tried();
    }

    /** Counts a waiting task as if it ran on the agent, until {@link #giveUpRoom}. */
    public Occupant keepRoom(Task task, AgentState agent) {
        Occupant arrival = arrival(task, agent);
        add(arrival, agent);
        nesting.count(task, 1);
        stillWaiting--;
        return arrival;
    }

    public void giveUpRoom(Occupant kept, AgentState agent) {
        remove(kept, agent, agent.draining() ? AgentState::evict : AgentState::remove);
        stillWaiting++;
    }

    /** A waiting task as it would sit on an agent. It is no victim in the pass that starts it. */
    public Occupant arrival(Task task, AgentState agent) {
        Running run = new Running(task, agent.name(), startOn(agent), false, false);
        return new Occupant(run, false, quotas.takenBy(task), sizes.bookedBy(run, agent));
    }

    /** When a task that is put there now begins to run. */
    public double startOn(AgentState agent) {
        Cloud cloud = agent.host().cloud();
        Provisioning.Launch launch = agent.launch();
        if (cloud == null || agent.online() && !agent.host().isCloud()) {
            return now();
        }
        return Math.max(now(), (launch == null ? now() : launch.ordered()) + cloud.startSeconds());
    }

    /**
     * Takes a preempted task out of every share, and closes its agent until it has really left.
     *
     * @param agent its taker's, which is its own too unless it is stopped for a resource
     */
    public void evict(Occupant victim, AgentState agent) {
        AgentState own = agent.holds(victim) ? agent : agent(victim.run().agent());
        remove(victim, Objects.requireNonNull(own), AgentState::evict);
    }

    /** Whether an earlier pass has preempted this very run, which is still cleaning up. */
    public boolean isEvicted(Occupant occupant) {
        return memory.evictionOf(occupant.task()) != null;
    }

    /** Whether it may fit where a like task of another build does not, since it, an agent or a running task is exclusive. */
    public boolean fitsByBuild(Task task) {
        return hasExclusivity || task.spec().exclusive();
    }

    AgentState agent(Host host) {
        return agents.of(host);
    }

    private void remove(Occupant occupant, AgentState agent, BiConsumer<AgentState, Occupant> removal) {
        removal.accept(agent, occupant);
        quotas.leave(occupant);
        changes++;
        cloudAccess.mirror(occupant, agent, removal, -1);
        holdings.count(occupant.task(), agent, -1);
        nesting.count(occupant.task(), -1);
    }

    private void add(Occupant occupant, AgentState agent) {
        Task task = occupant.task();
        changes++;
        quotas.add(occupant);
        activeBuilds.add(task);
        agent.add(occupant);
        deadlocks.add(task, agent.host());
        cloudAccess.mirror(occupant, agent, AgentState::add, 1);
        holdings.count(task, agent, 1);
        hasExclusivity |= task.spec().exclusive();
    }
}

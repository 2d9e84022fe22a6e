package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.history.Needs;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.LabelAgents;
import io.jenkins.plugins.fairlane.engine.snapshot.Limits;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All waiting tasks that fit the same agents. A pass only ever fills agents, so what a shape has once failed to fit
 * is not looked at again, and a task that cannot start costs one look-up.
 */
public final class Shape {
    private final Farm farm;
    private final LabelState label;
    private final Task example;
    private final Key key;
    private final Shape unsized;
    private final @Nullable Needs needs;
    private final Map<Needs, Shape> sized;
    private final List<AgentState> agents;
    private final List<AgentState> open = new ArrayList<>();
    private final Map<Usage, OwnAgents> ownAgents = new HashMap<>();
    private final boolean brokenAgentsRest;
    private final @Nullable Reason beyondTotals;
    private boolean hasLastingAgent;
    private boolean suitsCloud;
    private int openAsOfChanges = -1;
    private @Nullable Reason whyNot;

    Shape(Farm farm, LabelState label, Task example, Key key) {
        this.farm = farm;
        this.label = label;
        this.example = example;
        this.key = key;
        this.unsized = this;
        this.needs = null;
        this.sized = new HashMap<>(0);
        this.agents = new ArrayList<>();
        this.beyondTotals = farm.quotas().whyBeyondTotals(wanted());
        int broken = 0;
        for (AgentState agent : label.agents()) {
            suitsCloud |= agent.host().isCloud() && suits(agent.host());
            if (couldRun(agent)) {
                agents.add(agent);
                hasLastingAgent |= !agent.host().isCloud() && !agent.host().oneShot();
                broken += agent.broken() ? 1 : 0;
                if (agent.shortageFor(this) == Resources.Shortage.NONE) {
                    open.add(agent);
                }
            }
        }
        brokenAgentsRest = broken > 0 && 2 * broken <= agents.size();
        if (brokenAgentsRest) {
            agents.removeIf(AgentState::resting);
        }
    }

    /** An empty agent takes anything, so it has the same agents, and only those with room need another look. */
    private Shape(Shape unsized, Needs needs) {
        this.farm = unsized.farm;
        this.label = unsized.label;
        this.example = unsized.example;
        this.key = unsized.key;
        this.unsized = unsized;
        this.needs = needs;
        this.sized = unsized.sized;
        this.agents = unsized.agents;
        this.beyondTotals = unsized.beyondTotals;
        this.brokenAgentsRest = unsized.brokenAgentsRest;
        this.hasLastingAgent = unsized.hasLastingAgent;
        this.suitsCloud = unsized.suitsCloud;
        unsized.open();
        this.open.addAll(unsized.open);
    }

    /** The same but for the cores and the memory that it would book on an agent. It fits wherever this one does. */
    public Shape unsized() {
        return unsized;
    }

    /** Null unless it books cores and memory on some agent of its label. */
    @Nullable
    Needs needs() {
        return needs;
    }

    /** Of a cloud's quota. */
    Size requests() {
        return key.requests();
    }

    Shape needing(Needs own) {
        return sized.computeIfAbsent(own, absent -> new Shape(this, absent));
    }

    public LabelState label() {
        return label;
    }

    public LabelAgents labelAgents() {
        return label.labelAgents();
    }

    /** One task of this shape. */
    public Task example() {
        return example;
    }

    public boolean nested() {
        return key.nested();
    }

    /** What it would take of the farm's totals. */
    public Amounts wanted() {
        return key.constraints().wanted();
    }

    /** Whether too little of those is free, so that it fits nowhere. */
    public boolean lacksResources() {
        return key.constraints() != Constraints.NONE && farm.quotas().lacks(wanted());
    }

    /** How it fits the farm's totals, once the preempted tasks have left. */
    public Fit fitOfTotals() {
        return farm.quotas().fit(example, wanted());
    }

    /** Grows whenever it may fit the agent differently. What is kept idle there depends on the whole pool, and its memory on its machine. */
    public int changesOn(AgentState agent) {
        return keepsIdle() || needs != null ? farm.changes() : agent.changes();
    }

    /** The agents that it would fit if they were empty, by name. */
    public List<AgentState> agents() {
        return agents;
    }

    public boolean includes(AgentState agent) {
        return labelAgents().contains(agent.host()) && couldRun(agent) && !rests(agent);
    }

    public boolean fits(Task task, AgentState agent) {
        return !agent.drainsAgainst(this) && includes(agent) && hasRoom(task, agent);
    }

    /** The same for an agent that need not be online yet. */
    public boolean hasRoom(Task task, AgentState agent) {
        return key.constraints().admit(agent.host())
                && !lacksResources()
                && !agent.exceedsTotalLoad(this)
                && Fit.on(agent, task, this).fits();
    }

    /** Whether a task fits any agent now, given what its build runs. */
    public boolean fitsAnywhere(Task task) {
        return !open().isEmpty() || !onlyForOwnBuild(task).isEmpty();
    }

    /** The agents that a task fits now, by name. The list is not to be changed or kept. */
    public List<AgentState> fitting(Task task) {
        Set<AgentState> own = onlyForOwnBuild(task);
        if (own.isEmpty()) {
            return open();
        }
        return Stream.concat(open().stream(), own.stream())
                .sorted(Comparator.comparingInt(agent -> agent.host().index()))
                .toList();
    }

    /** The agents where exclusivity lets in this task's build and no other. The set is not to be changed or kept. */
    public Set<AgentState> onlyForOwnBuild(Task task) {
        if (!farm.fitsByBuild(task)) {
            return Set.of();
        }
        Usage build = farm.build(task);
        if (build.agents().isEmpty()) {
            return Set.of();
        }
        // Only a start of the build itself can close an agent to all others, so each start is looked at once.
        OwnAgents own = ownAgents.computeIfAbsent(build, absent -> new OwnAgents());
        List<AgentState> started = build.agents();
        own.agents.addAll(started.subList(own.startsSeen, started.size()));
        own.startsSeen = started.size();
        own.agents.removeIf(agent -> agent.shortageFor(this) != Resources.Shortage.EXCLUSIVITY || !fits(task, agent));
        return own.agents;
    }

    /** Why a task of this shape that fits nowhere does not. Labels that only clouds serve share a shape, but no words. */
    Reason whyNot(Task task) {
        if (beyondTotals != null) {
            return beyondTotals;
        }
        if (needs != null) {
            return whyNotBySize(task, needs);
        }
        if (whyNot == null || labelAgents().hosts().isEmpty()) {
            whyNot = agents.isEmpty() ? Diagnosis.ofNoAgents(this, task) : Diagnosis.ofBlocked(this, task);
        }
        return whyNot;
    }

    /** Whether it waits for a cloud, and for no agent that is there and will stay. */
    boolean dependsOnClouds() {
        return suitsCloud && !hasLastingAgent;
    }

    /** Whether its constraints and its named resources allow the agent or cloud at all. */
    boolean suits(Host host) {
        return beyondTotals == null && key.constraints().admit(host) && Resources.isEquipped(host, example);
    }

    Constraints constraints() {
        return key.constraints();
    }

    Limits limitsOn(AgentState agent) {
        return key.constraints().limitsOn(agent, example);
    }

    boolean describes(Task task, Size requests, boolean nested, Set<String> refusedOn, Constraints constraints) {
        return key.request().isOf(task)
                && key.requests().equals(requests)
                && key.nested() == nested
                && (key.constraints() == constraints || key.constraints().equals(constraints))
                && (key.refusedOn() == refusedOn || key.refusedOn().equals(refusedOn));
    }

    boolean isRefusedOn(Host host) {
        return !key.refusedOn().isEmpty() && key.refusedOn().contains(host.name());
    }

    boolean rests(AgentState agent) {
        return brokenAgentsRest && agent.resting();
    }

    /** Its size is to blame only if it would else fit somewhere. */
    private Reason whyNotBySize(Task task, Needs own) {
        for (AgentState agent : unsized.open()) {
            Resources.Shortage shortage = agent.shortageFor(this);
            if (shortage != Resources.Shortage.NONE) {
                return Diagnosis.ofSize(own.known(), shortage, task.label());
            }
        }
        return unsized.whyNot(task);
    }

    private boolean couldRun(AgentState agent) {
        Host host = agent.host();
        return agent.online()
                && Resources.isLargeEnough(host, example)
                && !isRefusedOn(host)
                && beyondTotals == null
                && key.constraints().admit(host)
                && !(keepsIdle() && key.constraints().isKeptFrom(agent, example));
    }

    private boolean keepsIdle() {
        return !key.constraints().keptIdle().isEmpty();
    }

    private List<AgentState> open() {
        if (open.isEmpty() || lacksResources()) {
            return List.of();
        }
        int changes = keepsIdle() || needs != null ? farm.changes() : label.changes();
        if (openAsOfChanges != changes) {
            openAsOfChanges = changes;
            open.removeIf(this::closed);
        }
        return open;
    }

    private boolean closed(AgentState agent) {
        return rests(agent) || agent.drainsAgainst(this) || agent.shortageFor(this) != Resources.Shortage.NONE;
    }

    private static final class OwnAgents {
        private final Set<AgentState> agents = new LinkedHashSet<>();
        private int startsSeen;
    }

    record Key(
            Resources.Request request, Size requests, boolean nested, Set<String> refusedOn, Constraints constraints) {}
}

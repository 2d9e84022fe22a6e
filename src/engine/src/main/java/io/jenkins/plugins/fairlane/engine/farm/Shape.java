package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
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
    private final LabelState label;
    private final Task example;
    private final Key key;
    private final List<AgentState> agents = new ArrayList<>();
    private final List<AgentState> open = new ArrayList<>();
    private final Map<Usage, OwnAgents> ownAgents = new HashMap<>();
    private final boolean brokenAgentsRest;
    private boolean hasLastingAgent;
    private int openAsOfChanges = -1;
    private @Nullable Reason whyNot;

    Shape(LabelState label, Task example, Key key) {
        this.label = label;
        this.example = example;
        this.key = key;
        int broken = 0;
        for (AgentState agent : label.agents()) {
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

    public LabelState label() {
        return label;
    }

    /** One task of this shape. */
    public Task example() {
        return example;
    }

    public boolean nested() {
        return key.nested();
    }

    /** The agents that it would fit if they were empty, by name. */
    public List<AgentState> agents() {
        return agents;
    }

    public boolean includes(AgentState agent) {
        return label.labelAgents().contains(agent.host()) && couldRun(agent) && !rests(agent);
    }

    public boolean fits(Task task, AgentState agent) {
        return !agent.drainsAgainst(this)
                && !agent.exceedsTotalLoad(this)
                && includes(agent)
                && Fit.on(agent, task, nested()).fits();
    }

    /** Whether a task fits any agent now, given what its build runs. */
    public boolean fitsAnywhere(Task task, Farm farm) {
        return !open().isEmpty() || !onlyForOwnBuild(task, farm).isEmpty();
    }

    /** The agents that a task fits now, by name. The list is not to be changed or kept. */
    public List<AgentState> fitting(Task task, Farm farm) {
        Set<AgentState> own = onlyForOwnBuild(task, farm);
        if (own.isEmpty()) {
            return open();
        }
        return Stream.concat(open().stream(), own.stream())
                .sorted(Comparator.comparingInt(agent -> agent.host().index()))
                .toList();
    }

    /** The agents where exclusivity lets in this task's build and no other. The set is not to be changed or kept. */
    public Set<AgentState> onlyForOwnBuild(Task task, Farm farm) {
        if (!farm.hasExclusivity() && !task.spec().exclusive()) {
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

    /** Why a task of this shape that fits nowhere does not. */
    Reason whyNot() {
        if (whyNot == null) {
            whyNot = agents.isEmpty() ? Diagnosis.ofNoAgents(this) : Diagnosis.ofBlocked(this);
        }
        return whyNot;
    }

    /** Whether it could wait for an agent that is there and will stay. */
    boolean hasLastingAgent() {
        return hasLastingAgent;
    }

    boolean describes(Task task, boolean nested, Set<String> refusedOn) {
        return key.request().isOf(task)
                && key.nested() == nested
                && (key.refusedOn() == refusedOn || key.refusedOn().equals(refusedOn));
    }

    boolean isRefusedOn(Host host) {
        return !key.refusedOn().isEmpty() && key.refusedOn().contains(host.name());
    }

    boolean rests(AgentState agent) {
        return brokenAgentsRest && agent.resting();
    }

    private boolean couldRun(AgentState agent) {
        return agent.online() && Resources.isLargeEnough(agent.host(), example) && !isRefusedOn(agent.host());
    }

    private List<AgentState> open() {
        if (openAsOfChanges != label.changes() && !open.isEmpty()) {
            openAsOfChanges = label.changes();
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

    record Key(Resources.Request request, boolean nested, Set<String> refusedOn) {}
}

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
    private final LabelState scope;
    private final Task example;
    private final Key key;
    private final List<AgentState> agents = new ArrayList<>();
    private final List<AgentState> open = new ArrayList<>();
    private final Map<Usage, OwnAgents> ownAgents = new HashMap<>();
    private final boolean brokenAgentsRest;
    private @Nullable Reason whyNot;

    Shape(LabelState scope, Task example, Key key) {
        this.scope = scope;
        this.example = example;
        this.key = key;
        int broken = 0;
        for (AgentState agent : scope.agents()) {
            if (couldRun(agent)) {
                agents.add(agent);
                broken += agent.broken() ? 1 : 0;
                if (agent.hasSpaceFor(this)) {
                    open.add(agent);
                }
            }
        }
        brokenAgentsRest = broken > 0 && 2 * broken <= agents.size();
        if (brokenAgentsRest) {
            agents.removeIf(AgentState::resting);
        }
    }

    public LabelState scope() {
        return scope;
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
        return scope.labelAgents().contains(agent.host()) && couldRun(agent) && !rests(agent);
    }

    public boolean fits(Task task, AgentState agent) {
        return agent.hasSpaceFor(this)
                && includes(agent)
                && Fit.on(agent, task, nested()).fits();
    }

    /** Whether a task fits any agent now, given what its build runs. */
    public boolean fitsAnywhere(Task task, Farm farm) {
        while (!open.isEmpty() && closed(open.get(open.size() - 1))) {
            open.remove(open.size() - 1);
        }
        return !open.isEmpty() || !onlyForOwnBuild(task, farm).isEmpty();
    }

    /** The agents that a task fits now, by name. The list is not to be changed or kept. */
    public List<AgentState> fitting(Task task, Farm farm) {
        open.removeIf(this::closed);
        Set<AgentState> own = onlyForOwnBuild(task, farm);
        if (own.isEmpty()) {
            return open;
        }
        return Stream.concat(open.stream(), own.stream())
                .sorted(Comparator.comparingInt(agent -> agent.host().index()))
                .toList();
    }

    /** The agents where exclusivity lets in this task's build and no other. The set is not to be changed or kept. */
    public Set<AgentState> onlyForOwnBuild(Task task, Farm farm) {
        if (!farm.hasExclusivity() && !key.exclusive()) {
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
        own.agents.removeIf(agent -> !agent.hasSpaceFor(this) || agent.admitsAnyBuild(this) || !fits(task, agent));
        return own.agents;
    }

    /** Why a task of this shape that fits nowhere does not. */
    public Reason whyNot() {
        if (whyNot == null) {
            whyNot = agents.isEmpty() ? Diagnosis.ofNoAgents(this) : Diagnosis.ofBlocked(this);
        }
        return whyNot;
    }

    boolean describes(Task task, boolean nested, Set<String> refusedOn) {
        return key.load() == task.load()
                && key.executors() == task.executors()
                && key.exclusive() == task.spec().exclusive()
                && key.nested() == nested
                && key.refusedOn().equals(refusedOn);
    }

    boolean couldRun(AgentState agent) {
        return agent.online() && isLargeEnough(agent.host()) && !isRefusedOn(agent.host());
    }

    boolean isLargeEnough(Host host) {
        return key.load() <= host.maxLoad() && key.executors() <= host.executors();
    }

    boolean isRefusedOn(Host host) {
        return !key.refusedOn().isEmpty() && key.refusedOn().contains(host.name());
    }

    boolean rests(AgentState agent) {
        return brokenAgentsRest && agent.resting();
    }

    private boolean closed(AgentState agent) {
        return rests(agent) || !agent.admitsAnyBuild(this);
    }

    private static final class OwnAgents {
        private final Set<AgentState> agents = new LinkedHashSet<>();
        private int startsSeen;
    }

    record Key(int load, int executors, boolean exclusive, boolean nested, Set<String> refusedOn) {}
}

package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.history.AgentHistory;
import io.jenkins.plugins.fairlane.engine.history.RecentUse;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.engine.snapshot.LabelAgents;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The agents and clouds that one label matches, and each account's share of them. */
public final class LabelState {
    private static final int LATEST_SHAPES = 64;

    private final LabelAgents labelAgents;
    private final Farm farm;
    private final List<AgentState> agents;
    private final Shares shares;
    private final Map<Shape.Key, Shape> shapes = new HashMap<>();
    private final @Nullable Shape[] latestShapes = new Shape[LATEST_SHAPES];
    private final List<AgentState> launches = new ArrayList<>();
    private boolean useSummed;
    private int changes;

    LabelState(LabelAgents labelAgents, Farm farm) {
        this.labelAgents = labelAgents;
        this.agents = labelAgents.hostsAndClouds().stream().map(farm::agent).toList();
        this.farm = farm;
        this.shares = new Shares(farm.policy());
        for (AgentState agent : agents) {
            agent.watch(this);
            if (agent.launch() != null) {
                launches.add(agent);
            }
            agent.occupants().forEach(occupant -> count(occupant, agent, 1));
        }
    }

    public LabelAgents labelAgents() {
        return labelAgents;
    }

    public List<AgentState> agents() {
        return agents;
    }

    /** Its agents that a cloud is bringing, or has just brought. */
    public List<AgentState> launches() {
        return launches;
    }

    /** Grows whenever the occupants of its agents change, so that results derived from them can be cached. */
    public int changes() {
        return changes;
    }

    public Shares shares() {
        return shares;
    }

    /** Adds the recent use to its shares, running tasks included. That is costly, so it waits until somebody needs it. */
    public void sumRecentUse() {
        if (!useSummed) {
            useSummed = true;
            agents.forEach(this::addUse);
        }
    }

    void changed() {
        changes++;
    }

    /** A task in a slot is on two hosts, and counts where it is on the cloud. */
    void count(Occupant occupant, AgentState agent, int sign) {
        changed();
        if (!agent.host().isSlot()) {
            shares.count(occupant.task(), sign);
        }
    }

    Shape shape(Task task, Size requests, boolean nested, Set<String> refusedOn, Constraints constraints) {
        // Every group asks, and most differ only in their load and their resources.
        int slot = (2 * task.load() + (task.resources().isEmpty() ? 0 : 1)) % LATEST_SHAPES;
        Shape latest = latestShapes[slot];
        if (latest == null || !latest.describes(task, requests, nested, refusedOn, constraints)) {
            Shape.Key key = new Shape.Key(Resources.Request.of(task), requests, nested, refusedOn, constraints);
            latest = shapes.computeIfAbsent(key, absent -> new Shape(farm, this, task, key));
            latestShapes[slot] = latest;
        }
        return latest;
    }

    void forgetShapes() {
        shapes.clear();
        Arrays.fill(latestShapes, null);
    }

    private void addUse(AgentState agent) {
        if (agent.host().isSlot()) {
            return;
        }
        agent.occupants().forEach(this::addUseSoFar);
        // Or the sum would depend on whether it is first needed before a preemption or after.
        agent.evicted().forEach(this::addUseSoFar);
        AgentHistory history = agent.history();
        if (history != null) {
            RecentUse ended = history.useAtLastEnd();
            double left = RecentUse.leftAfter(farm.now() - history.lastEnd());
            for (int at = 0; at < ended.size(); at++) {
                shares.addUse(ended.account(at), ended.use(at) * left);
            }
        }
    }

    private void addUseSoFar(Occupant occupant) {
        shares.addUse(
                occupant.task().account().name(),
                RecentUse.ofRun(occupant.load(), farm.now() - occupant.run().started()));
    }
}

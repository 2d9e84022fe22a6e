package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.history.AgentHistory;
import io.jenkins.plugins.fairlane.engine.history.RecentUse;
import io.jenkins.plugins.fairlane.engine.policy.Team;
import io.jenkins.plugins.fairlane.engine.snapshot.LabelAgents;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The agents that one label matches, and each team's share of them. */
public final class LabelState {
    private final LabelAgents reach;
    private final double now;
    private final List<AgentState> agents;
    private final Map<String, TeamShare> shares = new HashMap<>();
    private final Map<Shape.Key, Shape> shapes = new HashMap<>();
    private final @Nullable Shape[] latestShapes = new Shape[64];
    private @Nullable Map<String, double[]> useByTeam;

    LabelState(LabelAgents reach, List<AgentState> agents, double now) {
        this.reach = reach;
        this.agents = agents;
        this.now = now;
        for (AgentState agent : agents) {
            agent.watch(this);
            for (Occupant occupant : agent.occupants()) {
                share(occupant.task().team()).add(occupant.load());
            }
        }
    }

    public LabelAgents labelAgents() {
        return reach;
    }

    public List<AgentState> agents() {
        return agents;
    }

    public TeamShare share(Team team) {
        TeamShare share = shares.get(team.name());
        if (share == null) {
            share = new TeamShare(team, this);
            shares.put(team.name(), share);
        }
        return share;
    }

    Shape shape(Task task, boolean nested, Set<String> refusedOn) {
        // Every waiting task asks, and most differ only in their load.
        int slot = task.load() % latestShapes.length;
        Shape latest = latestShapes[slot];
        if (latest == null || !latest.describes(task, nested, refusedOn)) {
            Shape.Key key =
                    new Shape.Key(task.load(), task.executors(), task.spec().exclusive(), nested, refusedOn);
            latest = shapes.computeIfAbsent(key, absent -> new Shape(this, task, key));
            latestShapes[slot] = latest;
        }
        return latest;
    }

    /** A team's load-seconds here, halved every hour, running tasks included. */
    double recentUse(Team team) {
        if (useByTeam == null) {
            useByTeam = new HashMap<>();
            for (AgentState agent : agents) {
                addUse(agent, useByTeam);
            }
        }
        return sumOf(team.name(), useByTeam)[0];
    }

    private void addUse(AgentState agent, Map<String, double[]> sums) {
        for (Occupant occupant : agent.occupants()) {
            sumOf(occupant.task().team().name(), sums)[0] +=
                    RecentUse.ofRun(occupant.load(), now - occupant.run().started());
        }
        AgentHistory history = agent.history();
        if (history != null) {
            RecentUse ended = history.useAtLastEnd();
            double left = RecentUse.leftAfter(now - history.lastEnd());
            for (int at = 0; at < ended.size(); at++) {
                sumOf(ended.team(at), sums)[0] += ended.use(at) * left;
            }
        }
    }

    private static double[] sumOf(String team, Map<String, double[]> sums) {
        double[] sum = sums.get(team);
        if (sum == null) {
            sum = new double[1];
            sums.put(team.intern(), sum);
        }
        return sum;
    }
}

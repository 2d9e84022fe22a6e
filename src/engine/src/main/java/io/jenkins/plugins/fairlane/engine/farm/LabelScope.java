package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.history.AgentHistory;
import io.jenkins.plugins.fairlane.engine.history.RecentUse;
import io.jenkins.plugins.fairlane.engine.policy.Team;
import io.jenkins.plugins.fairlane.engine.snapshot.Reach;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The agents that one label matches, and each team's share of them. */
public final class LabelScope {
    private final Reach reach;
    private final double now;
    private final List<AgentState> agents;
    private final Map<String, TeamShare> shares = new HashMap<>();
    private final Map<Shape.Key, Shape> shapes = new HashMap<>();
    private @Nullable Map<String, Double> useOfRunningTasks;
    private double @Nullable [] useLeft;

    LabelScope(Reach reach, List<AgentState> agents, double now) {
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

    public Reach reach() {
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
        Shape.Key key =
                new Shape.Key(task.load(), task.executors(), task.terms().exclusive(), nested, refusedOn);
        Shape shape = shapes.get(key);
        if (shape == null) {
            shape = new Shape(this, task, key);
            shapes.put(key, shape);
        }
        return shape;
    }

    /** A team's load-seconds here, halved every hour, running tasks included. */
    double recentUse(Team team) {
        if (useOfRunningTasks == null || useLeft == null) {
            useOfRunningTasks = sumRunningTasks();
            useLeft = agents.stream()
                    .map(AgentState::history)
                    .mapToDouble(history -> history == null ? 0 : RecentUse.leftAfter(now - history.lastEnd()))
                    .toArray();
        }
        double use = useOfRunningTasks.getOrDefault(team.name(), 0.0);
        for (int i = 0; i < useLeft.length; i++) {
            AgentHistory history = agents.get(i).history();
            use += history == null ? 0 : history.useAtLastEnd(team) * useLeft[i];
        }
        return use;
    }

    private Map<String, Double> sumRunningTasks() {
        Map<String, Double> byTeam = new HashMap<>();
        for (AgentState agent : agents) {
            for (Occupant occupant : agent.occupants()) {
                double use =
                        RecentUse.ofRun(occupant.load(), now - occupant.run().started());
                byTeam.merge(occupant.task().team().name(), use, Double::sum);
            }
        }
        return byTeam;
    }
}

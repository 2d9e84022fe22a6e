package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.snapshot.Reach;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one build or one team holds across the farm. */
public final class Holdings {
    private final List<Occupant> occupants = new ArrayList<>(2);
    private final List<AgentState> agents = new ArrayList<>(2);
    private int executorsAgainstCap;
    private int executors;
    private long load;

    /** Without preempted tasks that are still leaving. */
    public int executors() {
        return executors;
    }

    public long load() {
        return load;
    }

    public int executorsOn(Reach reach) {
        int count = 0;
        for (int i = 0; i < agents.size(); i++) {
            count += reach.contains(agents.get(i).host())
                    ? occupants.get(i).task().executors()
                    : 0;
        }
        return count;
    }

    /** The agent of each of its tasks, so with repeats. */
    public List<AgentState> agents() {
        return agents;
    }

    /** With preempted tasks that are still leaving, since a cap is never exceeded. */
    int executorsAgainstCap() {
        return executorsAgainstCap;
    }

    /** @param agent null if it no longer exists */
    void add(Occupant occupant, @Nullable AgentState agent) {
        executorsAgainstCap += occupant.task().executors();
        executors += occupant.task().executors();
        load += occupant.load();
        if (agent != null) {
            occupants.add(occupant);
            agents.add(agent);
        }
    }

    void evict(Occupant occupant) {
        executors -= occupant.task().executors();
        load -= occupant.load();
        int position = occupants.indexOf(occupant);
        occupants.remove(position);
        agents.remove(position);
    }
}

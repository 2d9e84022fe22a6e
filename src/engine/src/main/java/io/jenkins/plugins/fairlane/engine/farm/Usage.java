package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.snapshot.LabelAgents;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one build holds across the farm. */
public final class Usage {
    /** Up to this many changes, counting again is cheaper than remembering. */
    private static final int FEW = 8;

    /** With {@link #changes}, a log that only grows, so that what is derived from it can be brought up to date. */
    private final List<AgentState> agents = new ArrayList<>(1);

    private int[] changes = new int[1];
    private @Nullable Map<LabelAgents, Tally> tallies;

    private int executors;

    /** Without preempted tasks that are still leaving. */
    public int executors() {
        return executors;
    }

    public int executorsOn(LabelAgents label) {
        if (agents.size() <= FEW) {
            return sumOfChanges(label, 0);
        }
        if (tallies == null) {
            tallies = new HashMap<>();
        }
        Tally tally = tallies.computeIfAbsent(label, absent -> new Tally());
        tally.executors += sumOfChanges(label, tally.changesSeen);
        tally.changesSeen = agents.size();
        return tally.executors;
    }

    /** The agent of each task that it has had in this pass, so with repeats. The list only grows. */
    public List<AgentState> agents() {
        return agents;
    }

    /** @param agent null if it no longer exists */
    void count(Task task, @Nullable AgentState agent, int sign) {
        int change = sign * task.executors();
        executors += change;

        if (agent != null) {
            if (agents.size() == changes.length) {
                changes = Arrays.copyOf(changes, 2 * changes.length);
            }
            changes[agents.size()] = change;
            agents.add(agent);
        }
    }

    private int sumOfChanges(LabelAgents label, int from) {
        int sum = 0;
        for (int i = from; i < agents.size(); i++) {
            sum += label.contains(agents.get(i).host()) ? changes[i] : 0;
        }
        return sum;
    }

    private static final class Tally {
        private int executors;
        private int changesSeen;
    }
}

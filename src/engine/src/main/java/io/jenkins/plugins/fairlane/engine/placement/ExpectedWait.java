package io.jenkins.plugins.fairlane.engine.placement;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.history.AgentHistory;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The agent with the least expected wait: its average execution time times its running tasks, decaying while idle. */
public final class ExpectedWait {
    /** An idle agent with a warm workspace wins outright while its average is within so many times the best. */
    private static final double WARM_WORKSPACE_ALLOWANCE = 1.25;

    private static final double AVERAGE_IF_NONE_KNOWN = 1;

    private final Farm farm;
    /** NaN for an agent with no history, and negative until it has been worked out. */
    private final double[] averages;

    private final double[] idleWaits;

    public ExpectedWait(Farm farm) {
        this.farm = farm;
        this.averages = new double[farm.size()];
        this.idleWaits = new double[averages.length];
        Arrays.fill(averages, -1);
    }

    /** @param preferred those of the candidates to choose from, unless another has a warm workspace */
    AgentState choose(Task task, List<AgentState> candidates, List<AgentState> preferred) {
        String warmName = farm.memory().jobs().warmAgent(task);
        AgentState warm = warmName == null ? null : farm.agent(warmName);
        boolean warmIsCandidate = false;
        boolean anyIdle = false;
        double best = Double.POSITIVE_INFINITY;
        double sum = 0;
        int known = 0;
        for (AgentState agent : candidates) {
            warmIsCandidate |= agent == warm;
            anyIdle |= agent.occupants().isEmpty();
            double average = average(agent);
            if (!Double.isNaN(average)) {
                best = Math.min(best, average);
                sum += average;
                known++;
            }
        }
        if (warmIsCandidate && warm.occupants().isEmpty() && average(warm) <= WARM_WORKSPACE_ALLOWANCE * best) {
            return warm;
        }
        // A busy agent with no history never ranks before an idle one.
        double borrowed = anyIdle ? Double.POSITIVE_INFINITY : known == 0 ? AVERAGE_IF_NONE_KNOWN : sum / known;
        return AgentChooser.cheapest(preferred, agent -> seconds(agent, borrowed));
    }

    /** An agent's expected wait, to show; null if it is busy and has no history. */
    public @Nullable Double seconds(AgentState agent) {
        double seconds = seconds(agent, Double.NaN);
        return Double.isNaN(seconds) ? null : seconds;
    }

    private double seconds(AgentState agent, double borrowedAverage) {
        double average = average(agent);
        int running = agent.occupants().size();
        if (running == 0) {
            return idleWaits[agent.host().index()];
        }
        return running * (Double.isNaN(average) ? borrowedAverage : average);
    }

    private double average(AgentState agent) {
        int index = agent.host().index();
        if (averages[index] < 0) {
            AgentHistory history = agent.history();
            Double average = history == null
                    ? null
                    : history.averageSeconds(farm.memory().jobs().meanSeconds());
            // Rounded to a float, so that agents with the same history tie whatever order it was summed in.
            averages[index] = average == null ? Double.NaN : average.floatValue();
            if (average != null) {
                double idleSeconds = Math.max(0, farm.now() - history.lastEnd());
                idleWaits[index] = averages[index]
                        * Math.pow(0.5, idleSeconds / farm.policy().halfLifeSeconds());
            }
        }
        return averages[index];
    }
}

package io.jenkins.plugins.fairlane.report.trial;

import java.util.List;

/**
 * The farm's use, and its course in equal steps from 0 to {@code until}.
 *
 * @param busy for each step, the mean share of the online executors that could take no work. An agent is as full as its executors or its load, whichever is fuller
 * @param waiting for each step, the most tasks that were in the queue at once
 * @param capacity with each agent in its own unit: load where it has a limit on load, else executors
 * @param overloads how many starts left an agent above that limit
 * @param peakOverload the highest load that such a start led to, as a multiple of the limit; 0 if there was none
 */
public record Utilization(
        double until, List<Double> busy, List<Double> waiting, double capacity, int overloads, double peakOverload) {
    public static final int STEPS = 240;
}

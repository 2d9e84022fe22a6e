package io.jenkins.plugins.fairlane.engine.preemption;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.LabelScope;
import io.jenkins.plugins.fairlane.engine.farm.Occupant;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The agents of one label on which anything can be stopped at all.
 *
 * @param starts when those tasks started, in ascending order
 */
record Prey(List<AgentState> agents, int worstPriority, List<Double> starts) {
    static Prey in(LabelScope scope, Policy policy) {
        List<AgentState> agents = new ArrayList<>();
        List<Double> starts = new ArrayList<>();
        int worstPriority = Integer.MIN_VALUE;
        for (AgentState agent : scope.agents()) {
            int before = starts.size();
            for (Occupant occupant : agent.occupants()) {
                if (GivingWay.consents(occupant, agent.host(), policy)) {
                    starts.add(occupant.run().started());
                    worstPriority = Math.max(worstPriority, GivingWay.defence(occupant, policy));
                }
            }
            if (starts.size() > before || agent.draining()) {
                agents.add(agent);
            }
        }
        return new Prey(
                agents, worstPriority, starts.stream().distinct().sorted().toList());
    }

    /** How many of the start times lie before this one. */
    int startedBefore(double time) {
        int position = Collections.binarySearch(starts, time);
        return position >= 0 ? position : -position - 1;
    }
}

package io.jenkins.plugins.fairlane.engine.preemption;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.LabelState;
import io.jenkins.plugins.fairlane.engine.farm.Occupant;
import io.jenkins.plugins.fairlane.engine.policy.PreemptionPolicy;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What can be stopped at all on the agents of one label, summed up so that most takers need no search. */
final class PossibleVictims {
    private final List<Site> sites = new ArrayList<>();
    private final double[] starts;

    /** The worst priority among those that give way to any better one. */
    private int worstPriority = Integer.MIN_VALUE;

    /** By team, the worst priority among those that have borrowed its agents. */
    private final Map<String, Integer> worstBorrower = new HashMap<>();

    /** By priority, the earliest start among those whose build has, or may yet get, more than its minimum. */
    private final Map<Integer, Double> earliestSpare = new HashMap<>();

    private final Farm farm;

    PossibleVictims(LabelState scope, Farm farm) {
        this.farm = farm;
        List<Double> started = new ArrayList<>();
        for (AgentState agent : scope.agents()) {
            int worstHere = Integer.MIN_VALUE;
            for (Occupant occupant : agent.occupants()) {
                if (PreemptionRule.consents(occupant, agent.host(), farm)) {
                    started.add(occupant.run().started());
                    note(occupant, agent.host());
                    worstHere = Math.max(worstHere, PreemptionRule.defence(occupant, farm.policy()));
                }
            }
            if (worstHere > Integer.MIN_VALUE || agent.draining()) {
                sites.add(new Site(agent, worstHere));
            }
        }
        starts = started.stream()
                .mapToDouble(Double::doubleValue)
                .distinct()
                .sorted()
                .toArray();
    }

    List<Site> sites() {
        return sites;
    }

    /** False only if nothing here can give way to the taker in the rest of the pass. */
    boolean mayGiveWayTo(Task taker, double entitledFrom) {
        int priority = taker.spec().priority();
        return worstPriority > priority
                || worstBorrower.getOrDefault(taker.team().name(), Integer.MIN_VALUE) >= priority
                || earliestSpare.getOrDefault(priority, Double.POSITIVE_INFINITY) < entitledFrom;
    }

    /** How many distinct start times lie before this one. */
    int startedBefore(double time) {
        int position = Arrays.binarySearch(starts, time);
        return position >= 0 ? position : -position - 1;
    }

    private void note(Occupant occupant, Host host) {
        Task task = occupant.task();
        int defence = PreemptionRule.defence(occupant, farm.policy());
        boolean spare = farm.mostExecutorsOfBuild(task) - task.executors()
                >= task.spec().minAgents();
        if (spare || host.pool().preemption() == PreemptionPolicy.PRIORITY) {
            worstPriority = Math.max(worstPriority, defence);
        }
        if (spare) {
            earliestSpare.merge(defence, occupant.run().started(), Math::min);
        }
        String owner = host.pool().owner();
        if (owner != null && host.lentTo(task.team())) {
            worstBorrower.merge(owner, defence, Math::max);
        }
    }

    /** An agent, and the worst priority among what could be stopped there. */
    record Site(AgentState agent, int worstPriority) {}
}

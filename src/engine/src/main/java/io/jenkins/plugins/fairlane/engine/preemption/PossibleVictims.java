package io.jenkins.plugins.fairlane.engine.preemption;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.LabelState;
import io.jenkins.plugins.fairlane.engine.farm.Occupant;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;

/**
 * What could be preempted on the agents of one label. It asks {@link PreemptionRule} with the most hopeful figures for
 * the rest of the pass, so that most takers and most agents need no search.
 */
final class PossibleVictims {
    private final Policy policy;
    private final List<Site> sites = new ArrayList<>();

    /** Each distinct candidate once, with its earliest start. */
    private final List<Entry> anywhere = new ArrayList<>();

    private final double[] starts;

    PossibleVictims(LabelState label, Farm farm) {
        policy = farm.policy();
        Map<PreemptionRule.Candidate, Double> earliest = new HashMap<>();
        DoubleStream.Builder started = DoubleStream.builder();
        for (AgentState agent : label.agents()) {
            List<Entry> here = new ArrayList<>();
            for (Occupant occupant : agent.occupants()) {
                if (PreemptionRule.isPreemptible(occupant, agent.host(), farm)) {
                    int mostLeft = farm.mostExecutorsOfBuild(occupant.task())
                            - occupant.task().executors();
                    Entry entry = new Entry(
                            PreemptionRule.Candidate.of(occupant, agent.host(), mostLeft, policy),
                            occupant.run().started());
                    here.add(entry);
                    earliest.merge(entry.candidate(), entry.started(), Math::min);
                    started.add(entry.started());
                }
            }
            if (!here.isEmpty() || agent.draining()) {
                here.sort(Entry.WORST_FIRST);
                sites.add(new Site(agent, here));
            }
        }
        earliest.forEach((candidate, start) -> anywhere.add(new Entry(candidate, start)));
        anywhere.sort(Entry.WORST_FIRST);
        starts = started.build().distinct().sorted().toArray();
    }

    List<Site> sites() {
        return sites;
    }

    /** False only if nothing here can be preempted for the taker. */
    boolean mayYieldTo(Task taker) {
        return mayYield(anywhere, taker, taker.spec().priority());
    }

    /** The same for one agent, and for victims of no better priority than this. */
    boolean mayYieldTo(Task taker, Site site, int bestPriority) {
        return mayYield(site.entries(), taker, bestPriority);
    }

    /** How many distinct start times lie before this one. */
    int startedBefore(double time) {
        int position = Arrays.binarySearch(starts, time);
        return position >= 0 ? position : -position - 1;
    }

    private boolean mayYield(List<Entry> entries, Task taker, int bestPriority) {
        for (int at = 0; at < entries.size() && entries.get(at).candidate().priority() >= bestPriority; at++) {
            Entry entry = entries.get(at);
            PreemptionRule.Answer answer = entry.candidate().yieldsTo(taker);
            if (answer == PreemptionRule.Answer.YES
                    || answer == PreemptionRule.Answer.IF_FAIRER
                            && entry.started() < PreemptionRule.entitledFrom(taker, policy)) {
                return true;
            }
        }
        return false;
    }

    record Site(AgentState agent, List<Entry> entries) {}

    private record Entry(PreemptionRule.Candidate candidate, double started) {
        static final Comparator<Entry> WORST_FIRST =
                Comparator.comparingInt(entry -> -entry.candidate().priority());
    }
}

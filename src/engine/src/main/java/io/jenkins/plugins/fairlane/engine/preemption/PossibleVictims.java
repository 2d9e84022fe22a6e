package io.jenkins.plugins.fairlane.engine.preemption;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Fit;
import io.jenkins.plugins.fairlane.engine.farm.Occupant;
import io.jenkins.plugins.fairlane.engine.farm.Shape;
import io.jenkins.plugins.fairlane.engine.preemption.PreemptionRule.Answer;
import io.jenkins.plugins.fairlane.engine.preemption.PreemptionRule.Candidate;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;

/**
 * What could be preempted on some agents. It asks {@link PreemptionRule} with the most hopeful figures for the rest of
 * the pass, so that most takers and most agents need no search.
 */
final class PossibleVictims {
    private final Farm farm;
    private final List<Site> sites;

    /** Each distinct candidate once, with its earliest start. */
    private final List<Entry> anywhere;

    private final double[] starts;

    private PossibleVictims(List<Site> sites, Farm farm) {
        this.farm = farm;
        this.sites = sites;
        List<Entry> entries = new ArrayList<>();
        sites.forEach(site -> entries.addAll(site.entries()));
        Map<Candidate, Entry> earliest = new HashMap<>();
        entries.forEach(entry -> earliest.merge(
                entry.candidate(), entry, (one, other) -> one.started() <= other.started() ? one : other));
        anywhere = new ArrayList<>(earliest.values());
        anywhere.sort(Entry.WORST_FIRST);
        starts = new double[entries.size()];
        Arrays.setAll(starts, at -> entries.get(at).started());
        Arrays.sort(starts);
    }

    static PossibleVictims on(Collection<AgentState> agents, Predicate<Occupant> which, Farm farm) {
        List<Site> sites = new ArrayList<>();
        for (AgentState agent : agents) {
            List<Entry> here = new ArrayList<>();
            for (Occupant occupant : agent.occupants()) {
                if (which.test(occupant) && PreemptionRule.isPreemptible(occupant, agent.host(), farm)) {
                    Task task = occupant.task();
                    // The build may yet grow in this pass.
                    boolean mayKeepMinimum = farm.build(task).executors() - task.executors()
                                    >= task.spec().minAgents()
                            || !farm.waiting().ofBuild(task).isEmpty();
                    here.add(new Entry(Candidate.of(occupant, agent.host(), mayKeepMinimum, farm), occupant));
                }
            }
            if (!here.isEmpty()) {
                here.sort(Entry.WORST_FIRST);
                sites.add(new Site(agent, here));
            }
        }
        return new PossibleVictims(sites, farm);
    }

    /** The tasks that take named resources, wherever they run. */
    static PossibleVictims holdingResources(Farm farm) {
        List<AgentState> agents = farm.quotas().holders().stream()
                .map(holder -> farm.agent(holder.run().agent()))
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        return on(agents, occupant -> !occupant.takes().isEmpty(), farm);
    }

    /** Those that are still there, and could make room for the shape. The rest of the pass adds none. */
    PossibleVictims leftFor(Shape shape) {
        List<Site> left = new ArrayList<>();
        for (Site site : sites) {
            if (shape.includes(site.agent()) && mayMakeRoom(site.agent(), shape)) {
                List<Entry> entries = new ArrayList<>(site.entries());
                entries.removeIf(entry -> !site.agent().holds(entry.occupant()));
                left.add(new Site(site.agent(), entries));
            }
        }
        return new PossibleVictims(left, farm);
    }

    List<Site> sites() {
        return sites;
    }

    /** False only if nothing here can be preempted for the taker. */
    boolean mayYieldTo(Task taker) {
        return mayYield(anywhere, taker, farm.priorities().unaged(taker));
    }

    /** The same for one agent, and for victims of no better priority than this. */
    boolean mayYieldTo(Task taker, Site site, int bestPriority) {
        return mayYield(site.entries(), taker, bestPriority);
    }

    /** Equal for two times only if the same of these had started before both. */
    int startedBefore(double time) {
        return Arrays.binarySearch(starts, time);
    }

    /** Room that is kept for another taker counts too, since that one may yet start elsewhere. */
    private boolean mayMakeRoom(AgentState agent, Shape shape) {
        List<Occupant> mayLeave = new ArrayList<>(agent.occupants());
        mayLeave.removeIf(occupant -> !PreemptionRule.isPreemptible(occupant, agent.host(), farm)
                && !farm.memory().nominations().containsKey(occupant.task().id()));
        return Fit.forAnyBuild(agent, shape).mayFitWithout(mayLeave.size(), mayLeave);
    }

    private boolean mayYield(List<Entry> entries, Task taker, int bestPriority) {
        for (int at = 0; at < entries.size() && entries.get(at).candidate().priority() >= bestPriority; at++) {
            Entry entry = entries.get(at);
            Answer answer = entry.candidate().yieldsTo(taker, farm);
            if (answer == Answer.YES
                    || answer == Answer.IF_FAIRER
                            && entry.started() < PreemptionRule.entitledFrom(taker, farm.policy())) {
                return true;
            }
        }
        return false;
    }

    record Site(AgentState agent, List<Entry> entries) {}

    private record Entry(Candidate candidate, Occupant occupant) {
        static final Comparator<Entry> WORST_FIRST =
                Comparator.comparingInt(entry -> -entry.candidate().priority());

        double started() {
            return occupant.run().started();
        }
    }
}

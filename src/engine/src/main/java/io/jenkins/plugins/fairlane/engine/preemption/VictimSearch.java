package io.jenkins.plugins.fairlane.engine.preemption;

import io.jenkins.plugins.fairlane.engine.backfill.Attempt;
import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Fit;
import io.jenkins.plugins.fairlane.engine.farm.Occupant;
import io.jenkins.plugins.fairlane.engine.farm.Shape;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds the best set of victims for a start on one agent: that whose best priority is worst, then the smallest. */
final class VictimSearch {
    /** Shares and minimums can make the search exponential. Past this, a larger set is tried instead. */
    private static final int STEPS_PER_SIZE = 500;

    private final Farm farm;
    private final Task taker;
    private final Shape shape;
    private final AgentState agent;
    private final PreemptionRule rule;
    private final Fit onAgent;
    private final Fit ofTotals;
    private final List<Occupant> chosen = new ArrayList<>();
    private int stepsLeft;

    VictimSearch(Farm farm, Task taker, Shape shape, AgentState agent) {
        this.farm = farm;
        this.taker = taker;
        this.shape = shape;
        this.agent = agent;
        this.onAgent = Fit.on(agent, taker, shape);
        this.ofTotals = shape.fitOfTotals();
        this.rule = new PreemptionRule(
                farm, taker, shape.label(), agent.host(), ofTotals.fits() ? Set.of() : holdersElsewhere());
    }

    /** The best set here, if victims are needed and it beats the best on other agents. */
    @Nullable
    Victims best(@Nullable Victims rival) {
        Victims own = fits() ? null : bestOf(rival == null ? Integer.MIN_VALUE : rival.bestPriority());
        return own == null || rival != null && Victims.PREFERENCE.compare(own, rival) >= 0 ? null : own;
    }

    /** @param bestPriority victims of a better one are not considered */
    private @Nullable Victims bestOf(int bestPriority) {
        List<Occupant> optional = new ArrayList<>();
        List<Occupant> candidates = new ArrayList<>(agent.occupants());
        candidates.addAll(rule.elsewhere());
        for (Occupant occupant : candidates) {
            boolean allowed =
                    PreemptionRule.defence(occupant, farm.policy()) >= bestPriority && rule.allowsAlone(occupant);
            if (!rule.isElsewhere(occupant) && onAgent.excludes(occupant)) {
                if (!allowed) {
                    return null;
                }
                choose(occupant);
            } else if (allowed) {
                optional.add(occupant);
            }
        }
        if (!mayFitWithout(optional.size(), optional) || !chosen.isEmpty() && !rule.allows(chosen)) {
            return null;
        }
        return fits() || addFewestOfWorstPriority(optional) ? describe(List.copyOf(chosen)) : null;
    }

    private boolean addFewestOfWorstPriority(List<Occupant> optional) {
        // Among victims that would do equally, the later in the queue is preempted.
        Comparator<Victims> withinSet = Victims.LEAST_LOSS.thenComparingLong(
                one -> -one.attempt().victims().get(0).task().sequence());
        List<Victims> singles = optional.stream()
                .map(one -> describe(List.of(one)))
                .sorted(withinSet)
                .toList();
        int unavoidable =
                chosen.isEmpty() ? Integer.MAX_VALUE : describe(chosen).bestPriority();
        NavigableSet<Integer> priorities = new TreeSet<>(Comparator.reverseOrder());
        singles.forEach(one -> priorities.add(Math.min(unavoidable, one.bestPriority())));
        for (int priority : priorities) {
            List<Occupant> candidates = singles.stream()
                    .filter(one -> one.bestPriority() >= priority)
                    .map(one -> one.attempt().victims().get(0))
                    .toList();
            if (addSome(1, candidates)) {
                return true;
            }
            for (int size = 2, most = mostAllowed(candidates); size <= most; size++) {
                if (addSome(size, candidates)) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean addSome(int size, List<Occupant> candidates) {
        stepsLeft = STEPS_PER_SIZE + candidates.size();
        return add(size, candidates, 0);
    }

    /** How many can be stopped together at most: shares allow the most when the lightest go first. */
    private int mostAllowed(List<Occupant> candidates) {
        List<Occupant> set = new ArrayList<>(chosen);
        for (Occupant candidate : candidates.stream()
                .sorted(Comparator.comparingInt(Occupant::load))
                .toList()) {
            set.add(candidate);
            if (!rule.allows(set)) {
                set.remove(set.size() - 1);
            }
        }
        return set.size() - chosen.size();
    }

    /** Tries sets of so many more victims, in order of preference. */
    private boolean add(int more, List<Occupant> candidates, int from) {
        if (more == 0 || fits()) {
            return fits();
        }
        if (!mayFitWithout(more, candidates.subList(from, candidates.size()))) {
            return false;
        }
        for (int at = from; at < candidates.size() && stepsLeft-- > 0; at++) {
            choose(candidates.get(at));
            if (rule.allows(chosen) && add(more - 1, candidates, at + 1)) {
                return true;
            }
            spareLast();
        }
        return false;
    }

    private void choose(Occupant victim) {
        chosen.add(victim);
        ofTotals.remove(victim);
        if (!rule.isElsewhere(victim)) {
            onAgent.remove(victim);
        }
    }

    private void spareLast() {
        Occupant spared = chosen.remove(chosen.size() - 1);
        ofTotals.add(spared);
        if (!rule.isElsewhere(spared)) {
            onAgent.add(spared);
        }
    }

    private boolean fits() {
        return onAgent.fits() && ofTotals.fits();
    }

    /** False if the taker cannot fit whichever so many of the candidates leave. */
    private boolean mayFitWithout(int count, List<Occupant> candidates) {
        List<Occupant> here = rule.elsewhere().isEmpty()
                ? candidates
                : candidates.stream().filter(one -> !rule.isElsewhere(one)).toList();
        return onAgent.mayFitWithout(count, here) && (ofTotals.fits() || ofTotals.mayFitWithout(count, candidates));
    }

    /** The tasks on other agents that hold what the taker lacks. */
    private Set<Occupant> holdersElsewhere() {
        Set<Occupant> holders = new LinkedHashSet<>(farm.quotas().holders());
        holders.removeIf(
                holder -> holder.takes().only(shape.wanted().names()::contains).isEmpty()
                        || agent.holds(holder)
                        || farm.agent(holder.run().agent()) == null);
        return holders;
    }

    private Victims describe(List<Occupant> victims) {
        return Victims.of(new Attempt(taker, agent, victims), farm, shape.label());
    }
}

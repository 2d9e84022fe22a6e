package io.jenkins.plugins.fairlane.report.trial;

import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioTask;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The replay that gains, losses and costs are measured against. */
final class Baseline {
    final Contender contender;
    private final Set<Long> unrun;
    private final BitSet unaborted;
    private final Map<String, Double> cloudHours;
    private final Kills kills;
    private final Prices prices;

    Baseline(Contender contender, Schedule schedule, Prices prices) {
        this.contender = contender;
        this.unrun = unrunIn(schedule).collect(Collectors.toSet());
        this.unaborted = unabortedIn(schedule);
        this.cloudHours = Figures.cloudHours(schedule);
        this.kills = Kills.in(schedule, contender.scenario().tasks());
        this.prices = prices;
    }

    /** False if it leaves tasks unrun, or lets them be cancelled or killed, that this one runs. All the others then fare better at their expense. */
    boolean isComparable(Schedule other) {
        BitSet missing = (BitSet) unaborted.clone();
        missing.andNot(unabortedIn(other));
        return missing.isEmpty() && unrunIn(other).allMatch(unrun::contains) && !killsMore(other);
    }

    boolean killsMore(Schedule other) {
        List<ScenarioTask> entries = contender.scenario().tasks();
        return Kills.in(other, entries).exceed(kills, entries);
    }

    /** Not a number if there is no price, or the two are not comparable. */
    double extraCost(Contender other, Schedule schedule) {
        return isComparable(schedule)
                ? prices.extra(contender.scenario(), cloudHours, other.scenario(), Figures.cloudHours(schedule))
                : Double.NaN;
    }

    private static BitSet unabortedIn(Schedule schedule) {
        BitSet sequences = new BitSet();
        schedule.lastRuns()
                .filter(run -> run.outcome() != Outcome.ABORTED)
                .forEach(run -> sequences.set((int) run.task().sequence()));
        return sequences;
    }

    static Stream<Long> unrunIn(Schedule schedule) {
        return schedule.unstarted().stream()
                .filter(left -> !left.cancelled())
                .map(left -> left.task().sequence());
    }
}

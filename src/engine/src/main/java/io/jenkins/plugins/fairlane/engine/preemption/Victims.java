package io.jenkins.plugins.fairlane.engine.preemption;

import io.jenkins.plugins.fairlane.engine.backfill.Attempt;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.LabelState;
import io.jenkins.plugins.fairlane.engine.farm.Occupant;
import io.jenkins.plugins.fairlane.engine.farm.Shares;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.Comparator;
import java.util.List;

/** A set of tasks that makes room for a taker on one agent, with the figures by which such sets are compared. */
record Victims(
        Attempt attempt,
        int bestPriority,
        boolean besideOwnBuild,
        int idle,
        List<Double> teamShare,
        int buildShare,
        double firstStart) {
    /** Idle tasks first, then those furthest above their share, then the newest. */
    static final Comparator<Victims> LEAST_LOSS = Comparator.comparingInt((Victims set) -> -set.idle)
            .thenComparing((one, other) -> Shares.compare(other.teamShare, one.teamShare))
            .thenComparingInt(set -> -set.buildShare)
            .thenComparingDouble(set -> -set.firstStart);

    /** Best first. */
    static final Comparator<Victims> PREFERENCE = Comparator.comparingInt((Victims set) -> -set.bestPriority)
            .thenComparingInt(set -> set.attempt.victims().size())
            .thenComparing(set -> !set.besideOwnBuild)
            .thenComparing(LEAST_LOSS);

    /** A set is judged by the member that has the most to lose. */
    static Victims of(Attempt attempt, Farm farm, LabelState label) {
        int bestPriority = Integer.MAX_VALUE;
        int idle = 0;
        List<Double> teamShare = List.of(Double.POSITIVE_INFINITY);
        int buildShare = Integer.MAX_VALUE;
        double firstStart = Double.POSITIVE_INFINITY;
        for (Occupant victim : attempt.victims()) {
            bestPriority = Math.min(bestPriority, PreemptionRule.defence(victim, farm.policy()));
            idle += victim.run().idle() ? 1 : 0;
            List<Double> own = label.shares().loadsPerWeight(victim.task().account());
            teamShare = Shares.compare(own, teamShare) < 0 ? own : teamShare;
            buildShare = Math.min(buildShare, farm.build(victim.task()).executors());
            firstStart = Math.min(firstStart, victim.run().started());
        }
        Task taker = attempt.task();
        boolean besideOwnBuild = taker.gathersOn(attempt.agent().host())
                && !attempt.agent().host().isCloud()
                && attempt.agent().tasksOfSameBuild(taker) > 0;
        return new Victims(attempt, bestPriority, besideOwnBuild, idle, teamShare, buildShare, firstStart);
    }
}

package io.jenkins.plugins.fairlane.engine.preemption;

import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.LabelState;
import io.jenkins.plugins.fairlane.engine.farm.Occupant;
import io.jenkins.plugins.fairlane.engine.farm.Shares;
import io.jenkins.plugins.fairlane.engine.farm.Usage;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PreemptionPolicy;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The one rule of who may be preempted for a taker that is to start on one agent. Preempting more never lifts a refusal.
 *
 * @param elsewhere the tasks that are on other agents, and would be stopped for a resource
 */
public record PreemptionRule(Farm farm, Task taker, LabelState label, Host host, Set<Occupant> elsewhere) {

    /** What holds of a victim whoever the taker is. */
    static boolean isPreemptible(Occupant occupant, Host host, Farm farm) {
        return isEligible(occupant, host, farm)
                && immunity(occupant, host, farm) == null
                && occupant.run().stoppable();
    }

    /**
     * Why a task that has opted in gives way to nobody, on an agent where preemption is on. It continues "This task".
     *
     * @param whyUnstoppable whoever made the snapshot knows that
     */
    public static @Nullable String whyImmune(
            Occupant occupant, Host host, Farm farm, Function<Task, @Nullable String> whyUnstoppable) {
        if (isPreemptible(occupant, host, farm) && emptiesBlock(occupant.task(), 1, farm)) {
            return "is the only running task of a block that holds an executor and waits for it";
        }
        if (!isEligible(occupant, host, farm)) {
            return null;
        }
        String immunity = immunity(occupant, host, farm);
        return immunity != null || occupant.run().stoppable() ? immunity : whyUnstoppable.apply(occupant.task());
    }

    private static boolean isEligible(Occupant occupant, Host host, Farm farm) {
        return occupant.task().spec().preemptible()
                && policyFor(occupant, host, farm) != PreemptionPolicy.NEVER
                && !farm.isEvicted(occupant);
    }

    private static @Nullable String immunity(Occupant occupant, Host host, Farm farm) {
        if (occupant.task().preemptions() >= farm.policy().maxPreemptions()) {
            return "has already given way as often as maxPreemptions allows";
        }
        if (host.oneShot() && !host.isSlot()) {
            return "runs on an agent that will take no other task";
        }
        return occupant.awaitsNested()
                ? "waits for a nested node block or another build, which would be aborted"
                : null;
    }

    /** The settings of a task's own agent hold for it, also where it is seen as taking a slot of its cloud. */
    private static PreemptionPolicy policyFor(Occupant occupant, Host host, Farm farm) {
        return (host.isCloud() ? ownAgent(occupant, farm) : host).pool().preemption();
    }

    private static Host ownAgent(Occupant occupant, Farm farm) {
        return Objects.requireNonNull(farm.fleet().host(occupant.run().agent()));
    }

    /** Whether the block around the task would have nothing running once this many had left. The last is awaited. */
    private static boolean emptiesBlock(Task task, int leaving, Farm farm) {
        return farm.nesting().isNested(task) && leaving >= farm.nesting().runningBeside(task);
    }

    /** A running task defends itself with the aged priority at which it started. */
    static int defence(Occupant occupant, Policy policy) {
        return occupant.task().priorityAt(occupant.run().started(), policy);
    }

    /**
     * When a task has waited long enough to preempt, which it never does for a mere preference. Only what started before then is preempted for fairness.
     */
    static double entitledFrom(Task taker, Policy policy) {
        return Math.max(taker.submitted() + policy.preemptAfterSeconds(), taker.prefersUntil());
    }

    /** Whether all of these may be stopped together. */
    boolean allows(List<Occupant> victims) {
        Map<String, Integer> executorsByBuild = new HashMap<>();
        Map<Shares.Share, Long> loadByShare = new IdentityHashMap<>(2);
        Map<String, Integer> byParent = new HashMap<>();
        for (Occupant victim : victims) {
            Task task = victim.task();
            executorsByBuild.merge(task.build().id(), task.executors(), Integer::sum);
            loadByShare.merge(givingShare(task), (long) task.load(), Long::sum);
            if (task.parent() != null && emptiesBlock(task, byParent.merge(task.parent(), 1, Integer::sum), farm)) {
                return false;
            }
        }
        return victims.stream()
                .allMatch(victim -> allows(
                        victim,
                        executorsByBuild.get(victim.task().build().id()),
                        loadByShare.get(givingShare(victim.task()))));
    }

    /** False if the occupant is in no set that may be preempted. */
    boolean allowsAlone(Occupant victim) {
        return isPreemptible(victim, hostOf(victim), farm)
                && (isElsewhere(victim) || !host.isSlot() || farm.cloudAccess().wouldServe(host, victim.task(), taker))
                && allows(victim, victim.task().executors(), victim.load());
    }

    /** Two accounts are compared at the level where they part, as in Kueue. */
    private int levelOf(Task giver) {
        return giver.account().levelsSharedWith(taker.account());
    }

    private Shares.Share givingShare(Task giver) {
        return farm.shares().at(giver.account(), levelOf(giver));
    }

    private boolean allows(Occupant victim, int executorsLostByBuild, long loadLostByTeam) {
        Task task = victim.task();
        int executorsLeft = farm.build(task).executors() - executorsLostByBuild;
        Candidate candidate = Candidate.of(
                victim, hostOf(victim), executorsLeft >= task.spec().minAgents(), farm);
        return !victim.sharesBuildWith(taker)
                && switch ((isElsewhere(victim) ? candidate.notReclaimed() : candidate).yieldsTo(taker, farm)) {
                    case NO -> false;
                    case YES -> true;
                    case IF_FAIRER -> mayBeRebalanced(victim) && isFairer(task, executorsLostByBuild, loadLostByTeam);
                };
    }

    boolean isElsewhere(Occupant victim) {
        return !elsewhere.isEmpty() && elsewhere.contains(victim);
    }

    private Host hostOf(Occupant victim) {
        return isElsewhere(victim) ? ownAgent(victim, farm) : host;
    }

    private boolean mayBeRebalanced(Occupant victim) {
        boolean ownerAtHome =
                hostOf(victim).ownedBy(victim.task().team()) && hostOf(victim).lentTo(taker.team());
        return !ownerAtHome && victim.run().started() < entitledFrom(taker, farm.policy());
    }

    /** Whether afterwards the giver still has at least as much as the taker, on the taker's agents and overall. */
    private boolean isFairer(Task giver, int executorsLost, long loadLost) {
        if (!giver.account().name().equals(taker.account().name())) {
            return staysAhead(giver, loadLost, label.shares()) && staysAhead(giver, loadLost, farm.shares());
        }
        Usage giving = farm.build(giver);
        Usage taking = farm.build(taker);
        int moved = executorsLost + taker.executors();
        boolean evensOut =
                switch (farm.policy().buildOrder()) {
                    case FAIR -> true;
                    case SHORTEST, FIFO ->
                        taker.spec().wantsSeveralAgents()
                                && taking.executors() < taker.spec().minAgents();
                    case OLDEST -> false;
                };
        return evensOut
                && giving.executors() - taking.executors() >= moved
                && giving.executorsOn(label.labelAgents()) - taking.executorsOn(label.labelAgents()) >= moved;
    }

    private boolean staysAhead(Task giver, long loadLost, Shares shares) {
        int level = levelOf(giver);
        return (shares.at(giver.account(), level).load() - loadLost)
                        * taker.account().weightAt(level)
                >= (shares.at(taker.account(), level).load() + taker.load())
                        * giver.account().weightAt(level);
    }

    enum Answer {
        NO,
        YES,
        IF_FAIRER
    }

    /**
     * A preemptible task, reduced to what decides whom it yields to, so that many can be asked as one.
     *
     * @param lender the team whose agent it has borrowed
     * @param keepsMinimum whether its build is left with its minAgents
     */
    record Candidate(
            int priority, PreemptionPolicy policy, @Nullable String lender, boolean keepsMinimum) {
        static Candidate of(Occupant victim, Host host, boolean keepsMinimum, Farm farm) {
            String lender = host.lentTo(victim.task().team()) ? host.pool().owner() : null;
            return new Candidate(defence(victim, farm.policy()), policyFor(victim, host, farm), lender, keepsMinimum);
        }

        /** For a taker that does not want its agent. */
        Candidate notReclaimed() {
            return new Candidate(priority, policy, null, keepsMinimum);
        }

        Answer yieldsTo(Task taker, Farm farm) {
            int advantage = priority - farm.priorities().unaged(taker);
            if (advantage >= 0 && taker.team().isWithin(lender)) {
                return Answer.YES;
            }
            if (advantage > 0 && (keepsMinimum || policy == PreemptionPolicy.PRIORITY)) {
                return Answer.YES;
            }
            return advantage == 0 && keepsMinimum ? Answer.IF_FAIRER : Answer.NO;
        }
    }
}

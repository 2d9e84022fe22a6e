package io.jenkins.plugins.fairlane.engine.preemption;

import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.LabelState;
import io.jenkins.plugins.fairlane.engine.farm.Occupant;
import io.jenkins.plugins.fairlane.engine.farm.Usage;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PreemptionPolicy;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The one rule of who may be preempted for a taker that is to start on one agent. Preempting more never lifts a refusal. */
final class PreemptionRule {
    private final Farm farm;
    private final Task taker;
    private final LabelState label;
    private final Host host;
    private final Predicate<Occupant> elsewhere;

    /** @param elsewhere tells the tasks that are on other agents, and would be stopped for a resource */
    PreemptionRule(Farm farm, Task taker, LabelState label, Host host, Predicate<Occupant> elsewhere) {
        this.elsewhere = elsewhere;
        this.farm = farm;
        this.taker = taker;
        this.label = label;
        this.host = host;
    }

    /** What holds of a victim whoever the taker is. */
    static boolean isPreemptible(Occupant occupant, Host host, Farm farm) {
        return isEligible(occupant, host, farm) && immunity(occupant, host, farm) == null;
    }

    static boolean isEligible(Occupant occupant, Host host, Farm farm) {
        return occupant.task().spec().preemptible()
                && agentOf(occupant, host, farm).pool().preemption() != PreemptionPolicy.NEVER
                && !farm.isEvicted(occupant);
    }

    static @Nullable Immunity immunity(Occupant occupant, Host host, Farm farm) {
        if (occupant.task().preemptions() >= farm.policy().maxPreemptions()) {
            return Immunity.GAVE_WAY;
        }
        if (host.oneShot() && !host.isSlot()) {
            return Immunity.ONE_SHOT;
        }
        if (occupant.awaitsNested()) {
            return Immunity.AWAITS_NESTED;
        }
        return occupant.run().stoppable() ? null : Immunity.UNSTOPPABLE;
    }

    /** The settings of a task's own agent hold for it, also where it is seen as taking a slot of its cloud. */
    static Host agentOf(Occupant occupant, Host host, Farm farm) {
        return host.isCloud()
                ? Objects.requireNonNull(
                        farm.snapshot().fleet().host(occupant.run().agent()))
                : host;
    }

    /** Whether the block around the task would have nothing running once this many had left. The last is awaited. */
    static boolean emptiesBlock(Task task, int leaving, Farm farm) {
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
        Map<String, Long> loadByTeam = new HashMap<>();
        Map<String, Integer> byParent = new HashMap<>();
        for (Occupant victim : victims) {
            Task task = victim.task();
            executorsByBuild.merge(task.build().id(), task.executors(), Integer::sum);
            loadByTeam.merge(task.team().name(), (long) task.load(), Long::sum);
            if (task.parent() != null && emptiesBlock(task, byParent.merge(task.parent(), 1, Integer::sum), farm)) {
                return false;
            }
        }
        return victims.stream()
                .allMatch(victim -> allows(
                        victim,
                        executorsByBuild.get(victim.task().build().id()),
                        loadByTeam.get(victim.task().team().name())));
    }

    /** False if the occupant is in no set that may be preempted. */
    boolean allowsAlone(Occupant victim) {
        return isPreemptible(victim, hostOf(victim), farm)
                && (isElsewhere(victim) || !host.isSlot() || farm.cloudAccess().wouldServe(host, victim.task(), taker))
                && allows(victim, victim.task().executors(), victim.load());
    }

    private boolean allows(Occupant victim, int executorsLostByBuild, long loadLostByTeam) {
        Task task = victim.task();
        int executorsLeft = farm.build(task).executors() - executorsLostByBuild;
        Candidate candidate = Candidate.of(victim, hostOf(victim), executorsLeft, farm);
        return !victim.sharesBuildWith(taker)
                && switch ((isElsewhere(victim) ? candidate.notReclaimed() : candidate).yieldsTo(taker, farm)) {
                    case NO -> false;
                    case YES -> true;
                    case IF_FAIRER -> mayBeRebalanced(victim) && isFairer(task, executorsLostByBuild, loadLostByTeam);
                };
    }

    private boolean isElsewhere(Occupant victim) {
        return elsewhere.test(victim);
    }

    private Host hostOf(Occupant victim) {
        return isElsewhere(victim)
                ? Objects.requireNonNull(
                        farm.snapshot().fleet().host(victim.run().agent()))
                : host;
    }

    private boolean mayBeRebalanced(Occupant victim) {
        boolean ownerAtHome =
                hostOf(victim).ownedBy(victim.task().team()) && hostOf(victim).lentTo(taker.team());
        return !ownerAtHome && victim.run().started() < entitledFrom(taker, farm.policy());
    }

    /** Whether afterwards the giver still has at least as much as the taker, on the taker's agents and overall. */
    private boolean isFairer(Task giver, int executorsLost, long loadLost) {
        if (!giver.team().name().equals(taker.team().name())) {
            return staysAhead(giver, label.load(giver.team()) - loadLost, label.load(taker.team()))
                    && staysAhead(
                            giver,
                            farm.team(giver).load() - loadLost,
                            farm.team(taker).load());
        }
        Usage giving = farm.build(giver);
        Usage taking = farm.build(taker);
        int moved = executorsLost + taker.executors();
        boolean evensOut =
                switch (farm.policy().buildOrder()) {
                    case FAIR -> true;
                    case SHORTEST ->
                        taker.spec().wantsSeveralAgents()
                                && taking.executors() < taker.spec().minAgents();
                    case OLDEST -> false;
                };
        return evensOut
                && giving.executors() - taking.executors() >= moved
                && giving.executorsOn(label.labelAgents()) - taking.executorsOn(label.labelAgents()) >= moved;
    }

    private boolean staysAhead(Task giver, long giverLoadAfter, long takerLoadBefore) {
        return giverLoadAfter * taker.team().weight()
                >= (takerLoadBefore + taker.load()) * giver.team().weight();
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
        static Candidate of(Occupant victim, Host host, int executorsLeft, Farm farm) {
            Task task = victim.task();
            String lender = host.lentTo(task.team()) ? host.pool().owner() : null;
            boolean keepsMinimum = executorsLeft >= task.spec().minAgents();
            return new Candidate(
                    defence(victim, farm.policy()),
                    agentOf(victim, host, farm).pool().preemption(),
                    lender,
                    keepsMinimum);
        }

        /** For a taker that does not want its agent. */
        Candidate notReclaimed() {
            return new Candidate(priority, policy, null, keepsMinimum);
        }

        Answer yieldsTo(Task taker, Farm farm) {
            int advantage = priority - farm.priorities().unaged(taker);
            if (advantage >= 0 && taker.team().name().equals(lender)) {
                return Answer.YES;
            }
            if (advantage > 0 && (keepsMinimum || policy == PreemptionPolicy.PRIORITY)) {
                return Answer.YES;
            }
            return advantage == 0 && keepsMinimum ? Answer.IF_FAIRER : Answer.NO;
        }
    }
}

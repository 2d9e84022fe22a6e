package io.jenkins.plugins.fairlane.engine.preemption;

import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.LabelState;
import io.jenkins.plugins.fairlane.engine.farm.Occupant;
import io.jenkins.plugins.fairlane.engine.farm.Usage;
import io.jenkins.plugins.fairlane.engine.policy.BuildOrder;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PreemptionPolicy;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Whether occupants of one agent may be stopped for one taker. Stopping more never makes a refusal go away. */
final class PreemptionRule {
    private final Farm farm;
    private final Task taker;
    private final LabelState scope;
    private final Host host;

    PreemptionRule(Farm farm, Task taker, LabelState scope, Host host) {
        this.farm = farm;
        this.taker = taker;
        this.scope = scope;
        this.host = host;
    }

    /** What holds of a victim whoever the taker is. */
    static boolean consents(Occupant occupant, Host host, Farm farm) {
        Task task = occupant.task();
        return task.spec().preemptible()
                && task.preemptions() < farm.policy().maxPreemptions()
                && occupant.run().stoppable()
                && !occupant.awaitsNested()
                && host.pool().preemption() != PreemptionPolicy.NEVER
                && !host.oneShot()
                && !CompletingTask.wasStopped(occupant, farm);
    }

    /** A running task defends itself with the aged priority at which it started. */
    static int defence(Occupant occupant, Policy policy) {
        return occupant.task().priorityAt(occupant.run().started(), policy);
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
            // The last task running in a block is awaited.
            if (farm.nesting().isNested(task)
                    && byParent.merge(task.parent(), 1, Integer::sum)
                            >= farm.nesting().runningBeside(task)) {
                return false;
            }
        }
        return victims.stream()
                .allMatch(victim -> allows(
                        victim,
                        executorsByBuild.get(victim.task().build().id()),
                        loadByTeam.get(victim.task().team().name())));
    }

    /** The same for one victim, as a cheap first sieve. */
    boolean allowsAlone(Occupant victim) {
        return consents(victim, host, farm) && allows(victim, victim.task().executors(), victim.load());
    }

    private boolean allows(Occupant victim, int executorsLostByBuild, long loadLostByTeam) {
        Task task = victim.task();
        int advantage = defence(victim, farm.policy()) - taker.spec().priority();
        if (advantage < 0 || victim.sharesBuildWith(taker)) {
            return false;
        }
        if (host.ownedBy(taker.team()) && host.lentTo(task.team())) {
            return true;
        }
        if (advantage > 0 && host.pool().preemption() == PreemptionPolicy.PRIORITY) {
            return true;
        }
        return (advantage > 0 || mayBeRebalanced(victim) && isFairer(task, executorsLostByBuild, loadLostByTeam))
                && farm.build(task).executors() - executorsLostByBuild
                        >= task.spec().minAgents();
    }

    private boolean mayBeRebalanced(Occupant victim) {
        boolean ownerAtHome = host.ownedBy(victim.task().team()) && host.lentTo(taker.team());
        return !ownerAtHome
                && victim.run().started() < taker.submitted() + farm.policy().preemptAfterSeconds();
    }

    /** Whether afterwards the giver still has at least as much as the taker, on the taker's agents and overall. */
    private boolean isFairer(Task giver, int executorsLost, long loadLost) {
        if (!giver.team().name().equals(taker.team().name())) {
            return staysAhead(
                            giver,
                            scope.share(giver.team()).load() - loadLost,
                            scope.share(taker.team()).load())
                    && staysAhead(
                            giver,
                            farm.team(giver).load() - loadLost,
                            farm.team(taker).load());
        }
        Usage giving = farm.build(giver);
        Usage taking = farm.build(taker);
        int moved = executorsLost + taker.executors();
        return farm.policy().buildOrder() == BuildOrder.FAIR
                && giving.executors() - taking.executors() >= moved
                && giving.executorsOn(scope.labelAgents()) - taking.executorsOn(scope.labelAgents()) >= moved;
    }

    private boolean staysAhead(Task giver, long giverLoadAfter, long takerLoadBefore) {
        return giverLoadAfter * taker.team().weight()
                >= (takerLoadBefore + taker.load()) * giver.team().weight();
    }
}

package io.jenkins.plugins.fairlane.engine.rules;

import io.jenkins.plugins.fairlane.engine.plan.Obstacle;
import io.jenkins.plugins.fairlane.engine.plan.Overtake;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.plan.Reservation;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.plan.Wait;
import io.jenkins.plugins.fairlane.engine.policy.BackfillMethod;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Counts overtakes against the bound, and follows reservations. */
final class BackfillWatch {
    private final Findings findings;
    private final Set<String> failing;
    private final Map<String, Integer> overtakes = new HashMap<>();
    private final Map<String, Double> reservedTimes = new HashMap<>();
    private int longestQueue;

    BackfillWatch(Findings findings, Set<String> failing) {
        this.findings = findings;
        this.failing = failing;
    }

    /**
     * A start counts if the plan says so. Without a reservation to excuse it, it also counts against every blocked task of
     * better priority that wants its agent, whatever the plan says.
     */
    void started(Start start, Snapshot snapshot, Plan plan, Floor beforePass, Floor floor) {
        longestQueue = Math.max(longestQueue, snapshot.waiting().size());
        boolean reserve = snapshot.policy().backfill() == BackfillMethod.RESERVE;

        for (Wait wait : plan.waits()) {
            Task task = wait.task();
            boolean overtaken = answersTo(start, task, floor)
                    && isBlockedOn(task, start.host(), beforePass)
                    && !floor.capped(task)
                    && !isBoundUpWithPreemption(wait.reason())
                    && (!reserve || isReserved(task, start.host(), plan));
            Optional<Overtake> declared = start.overtakes().stream()
                    .filter(one -> one.passed().equals(task))
                    .findAny();
            findings.require(!overtaken || declared.isPresent(), "every overtake is declared", start.task());
            findings.require(
                    !overtaken || reserve || declared.filter(Overtake::counted).isPresent(),
                    "only a reservation makes an overtake free",
                    task);
        }
        count(start, snapshot.policy());
        boolean counted = start.overtakes().stream().anyMatch(Overtake::counted);
        findings.note(!start.overtakes().isEmpty() && !counted, "free overtake");
        findings.note(counted && reserve, "counted overtake of a reservation");
        findings.note(counted && !reserve, "overtake under flexprio");
    }

    void passEnded(Snapshot snapshot, Plan plan) {
        longestQueue = Math.max(longestQueue, snapshot.waiting().size());
        plan.preemptions().forEach(preemption -> count(preemption.taker(), snapshot.policy()));
        plan.starts().forEach(start -> reservedTimes.remove(start.task().id()));
        Set<String> reserved = new HashSet<>();
        for (Reservation reservation : plan.backfill().reservations()) {
            Task task = reservation.task();
            Double earlier = reservedTimes.put(task.id(), reservation.time());
            findings.require(
                    earlier == null || reservation.time() <= earlier,
                    "only a counted overtake delays a reservation",
                    task);
            findings.require(
                    reservation.agents().stream().allMatch(reserved::add), "an agent carries one reservation", task);
            findings.require(
                    reservation.agents().size() <= 1 || reservation.time() < snapshot.now(),
                    "only an overdue hold widens",
                    task);
            findings.note(reservation.agents().size() > 1, "widened hold");
        }
    }

    private void count(Start start, Policy policy) {
        double amount = policy.upperBound().amount().doubleValue();
        double bound = policy.upperBound().percentage() ? Math.ceil(amount * longestQueue / 100) : amount;
        for (Task passed : start.overtakes().stream()
                .filter(Overtake::counted)
                .map(Overtake::passed)
                .toList()) {
            int count = overtakes.merge(passed.id(), 1, Integer::sum);
            findings.require(policy.backfill() != BackfillMethod.NONE && count <= bound, "no bound is overrun", passed);
            reservedTimes.remove(passed.id());
        }
    }

    private static boolean answersTo(Start start, Task blocked, Floor floor) {
        Task task = start.task();
        boolean ownerAtHome = start.host().ownedBy(task.team())
                && start.host().lentTo(blocked.team())
                && floor.priority(task) <= floor.priority(blocked);
        return !ownerAtHome
                && !(floor.awaited(task) && floor.awaited(blocked))
                && floor.level(blocked) < floor.level(task);
    }

    private boolean isBlockedOn(Task task, Host host, Floor floor) {
        return floor.fitsIfEmpty(task, host) && !failing.contains(host.name()) && !floor.fitsAnywhere(task);
    }

    /** A taker has its room already, and counts against caps before it runs. */
    private static boolean isBoundUpWithPreemption(Reason reason) {
        return reason.obstacle().capped() || reason.obstacle() == Obstacle.CLEAN_UP;
    }

    private static boolean isReserved(Task task, Host host, Plan plan) {
        return plan.backfill().reservations().stream()
                .anyMatch(reservation ->
                        reservation.task().equals(task) && reservation.agents().contains(host.name()));
    }
}

package io.jenkins.plugins.fairlane.engine.rules;

import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Preemption;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PreemptionPolicy;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Follows each preemption from the choice of its victims to the start of its taker. */
final class PreemptionWatch {
    private final Findings findings;
    private final Set<String> failing;
    private final Map<String, Preemption> pending = new HashMap<>();
    private final Set<Running> stopped = new HashSet<>();
    private final Map<String, Integer> timesStopped = new HashMap<>();

    /** Who took from whom, since a task last arrived or ended. */
    private final Set<List<String>> takings = new HashSet<>();

    private Set<String> present = Set.of();

    PreemptionWatch(Findings findings, Set<String> failing) {
        this.findings = findings;
        this.failing = failing;
    }

    Set<Running> leaving(Snapshot snapshot) {
        stopped.retainAll(snapshot.running());
        return stopped;
    }

    boolean isTaker(Task task) {
        return pending.containsKey(task.id());
    }

    boolean anyTaker() {
        return !pending.isEmpty();
    }

    boolean inPlay(Plan plan) {
        return anyTaker() || !plan.preemptions().isEmpty();
    }

    /** @param floor with the plan's starts */
    void passEnded(Snapshot snapshot, Plan plan, Floor floor) {
        Set<String> tasks = Stream.concat(
                        snapshot.waiting().stream(), snapshot.running().stream().map(Running::task))
                .map(Task::id)
                .collect(Collectors.toSet());
        if (!tasks.equals(present)) {
            takings.clear();
            present = tasks;
        }
        for (Start start : plan.starts()) {
            Preemption own = pending.remove(start.task().id());
            findings.note(own != null && !own.taker().host().equals(start.host()), "taker that starts elsewhere");
        }
        List.copyOf(pending.values()).forEach(preemption -> followUp(preemption, snapshot, floor));
        boolean alone = plan.starts().isEmpty() && plan.preemptions().size() == 1 && stopped.isEmpty();
        for (Preemption preemption : plan.preemptions()) {
            Task taker = preemption.taker().task();
            Preemption earlier = pending.put(taker.id(), preemption);
            findings.require(earlier == null, "no second victim is stopped while one drains", taker);
            findings.require(
                    snapshot.now() + 1e-6
                            >= taker.submitted() + snapshot.policy().preemptAfterSeconds(),
                    "a taker has waited long enough",
                    taker);
            preemption.victims().forEach(victim -> judge(victim, preemption.taker(), snapshot.policy(), floor));
            findings.note(preemption.victims().size() > 1, "several victims");
        }
        floor.removeLeaving();
        for (Preemption preemption : plan.preemptions()) {
            Start taker = preemption.taker();
            findings.require(
                    floor.fits(taker.task(), taker.host()), "a taker fits once its victims have left", taker.task());
            floor.add(taker);
            if (alone) {
                preemption.victims().forEach(victim -> requireFair(victim, taker, floor));
            }
        }
    }

    private void followUp(Preemption preemption, Snapshot snapshot, Floor floor) {
        Task taker = preemption.taker().task();
        Host host = preemption.taker().host();
        // Awaited tasks pass caps, and a nested task fits only while its block runs.
        boolean excused = snapshot.offline().contains(host.name())
                || failing.contains(host.name())
                || floor.capped(taker)
                || taker.parent() != null;
        findings.note(floor.drains(host), "victim that cleans up");
        findings.require(excused || floor.drains(host), "a taker starts when its victims have left", taker);
        if (!floor.drains(host) || failing.contains(host.name())) {
            pending.remove(taker.id());
        }
    }

    private void judge(Running victim, Start taker, Policy policy, Floor floor) {
        Task task = victim.task();
        findings.require(
                task.spec().preemptible() && taker.host().pool().preemption() != PreemptionPolicy.NEVER,
                "nothing is stopped without consent",
                task);
        findings.require(
                timesStopped.merge(task.id(), 1, Integer::sum) <= policy.maxPreemptions(),
                "nothing is stopped beyond its cap",
                task);
        findings.require(victim.agent().equals(taker.host().name()), "victims are on the taker's agent", task);
        findings.require(!Floor.sameBuild(task, taker.task()), "a build does not stop itself", task);
        findings.require(!task.id().equals(taker.task().parent()), "a task does not stop its own block", task);
        findings.require(!floor.awaited(task) || anyNestedTaker(), "an awaited task is not stopped", task);
        findings.require(
                floor.priority(task, victim.started()) >= floor.unaged(taker.task()),
                "nothing is preempted for a worse priority",
                task);
        takings.add(List.of(taker.task().id(), task.id()));
        findings.require(!takings.contains(List.of(task.id(), taker.task().id())), "nothing is stolen back", task);
        stopped.add(victim);
        stopped.add(SlowCleanUp.stopping(victim));
    }

    private boolean anyNestedTaker() {
        return pending.values().stream().anyMatch(one -> one.taker().task().parent() != null);
    }

    /** @param floor after the move */
    private void requireFair(Running victim, Start start, Floor floor) {
        Task giver = victim.task();
        Task taker = start.task();
        boolean returned = start.host().ownedBy(taker.team()) && !start.host().ownedBy(giver.team());
        boolean equal = floor.priority(giver, victim.started()) == floor.unaged(taker);
        findings.note(returned, "agent returned to its owner");
        findings.note(!returned && equal, "preemption for fairness");
        findings.note(!returned && !equal, "preemption for priority");
        if (!returned && (equal || start.host().pool().preemption() == PreemptionPolicy.ALWAYS)) {
            findings.require(
                    floor.executorsOfBuild(giver) >= giver.spec().minAgents(), "a giver keeps its minimum", giver);
        }
        if (!returned && equal) {
            boolean fairer = floor.sameShare(giver, taker)
                    ? floor.executorsOfBuild(giver) >= floor.executorsOfBuild(taker)
                    : floor.share(giver, taker) >= floor.share(taker, giver);
            findings.require(fairer, "at equal priority a move is fairer", giver);
        }
    }
}

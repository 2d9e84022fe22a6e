package io.jenkins.plugins.fairlane.engine.pass;

import io.jenkins.plugins.fairlane.engine.backfill.Attempt;
import io.jenkins.plugins.fairlane.engine.backfill.Backfill;
import io.jenkins.plugins.fairlane.engine.backfill.Clearance;
import io.jenkins.plugins.fairlane.engine.backfill.PlainFlexPrio;
import io.jenkins.plugins.fairlane.engine.backfill.PlainReserve;
import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Diagnosis;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Occupant;
import io.jenkins.plugins.fairlane.engine.farm.PlainShapes;
import io.jenkins.plugins.fairlane.engine.farm.Shape;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.order.PlainQueue;
import io.jenkins.plugins.fairlane.engine.order.Rank;
import io.jenkins.plugins.fairlane.engine.placement.Placer;
import io.jenkins.plugins.fairlane.engine.plan.Overtake;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.policy.BackfillMethod;
import io.jenkins.plugins.fairlane.engine.preemption.PlainPreemptor;
import io.jenkins.plugins.fairlane.engine.preemption.Preemptor;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A pass without shortcuts: every task has its turn, and every question is put to the rules afresh.
 */
public final class PlainPass {

    private final Farm farm;
    private final Backfill backfill;
    private final Placer placer;
    private final PlanDraft draft;
    private final Nominations nominations;
    private boolean preemptionHeld;

    private PlainPass(Snapshot snapshot, Memory memory) {
        farm = new Farm(snapshot, memory);
        // Every agent has its running tasks from the start.
        farm.agents();
        backfill =
                farm.policy().backfill() == BackfillMethod.RESERVE ? new PlainReserve(farm) : new PlainFlexPrio(farm);
        placer = new Placer(farm, backfill);
        draft = new PlanDraft(farm, backfill, new Preemptor(farm, backfill, placer));
        nominations = new Nominations(farm, placer, draft);
    }

    public static Plan plan(Snapshot snapshot, Memory memory) {
        PlainPass pass = new PlainPass(snapshot, memory);
        pass.nominations.run();
        PlainQueue queue = new PlainQueue(
                pass.farm,
                snapshot.waiting().stream()
                        .filter(task -> !pass.draft.isPlaced(task))
                        .toList());
        for (Rank next = queue.next(); next != null; next = queue.next()) {
            pass.consider(next, queue);
        }
        return PlainPeriods.of(pass.draft.finish(), pass.farm, pass.backfill, pass.preemptionHeld);
    }

    private void consider(Rank rank, PlainQueue queue) {
        Task task = rank.task();
        Shape shape = PlainShapes.of(task, farm);
        if (!placer.keepsRoomFor(task)
                && (farm.capOn(task) != null || shape.agents().isEmpty())) {
            draft.leave(task, farm.capOn(task));
            return;
        }
        List<Attempt> attempts = PlainShapes.fitting(task, farm).stream()
                .map(agent -> new Attempt(task, agent))
                .toList();
        List<Attempt> allowed = attempts.stream().filter(this::isAllowed).toList();
        if (!allowed.isEmpty()) {
            start(rank, shape, allowed, queue);
        } else if (placer.keepsRoomFor(task)) {
            draft.leave(task, Reason.CLEAN_UP);
        } else if (attempts.stream().noneMatch(attempt -> ownersLead(attempt) == 0) || !queue.postpone(task)) {
            Attempt preemption = PlainPreemptor.find(task, shape, farm, this::isAllowed);
            if (preemption == null) {
                preemptionHeld |= PlainPreemptor.find(task, shape, farm, any -> true) != null;
                keepWaiting(task, shape, attempts);
            } else {
                draft.preempt(preemption, this::make);
                queue.resumePostponed();
            }
        }
    }

    private void start(Rank rank, Shape shape, List<Attempt> allowed, PlainQueue queue) {
        Task task = rank.task();
        boolean compete = farm.policy().backfill() == BackfillMethod.RESERVE;
        if (compete && !rank.overtaker() && allowed.stream().noneMatch(one -> judge(one) == Clearance.CLEAR)) {
            Double seconds = farm.memory().jobs().prediction(task);
            queue.deferAsOvertaker(task, seconds == null ? Double.POSITIVE_INFINITY : seconds * task.load());
            return;
        }
        Comparator<Attempt> preference = Comparator.comparing((Attempt one) -> task.spec()
                                        .prefer()
                                != null
                        && !one.agent().host().labels().contains(task.spec().prefer()))
                .thenComparing(one -> one.agent().host().isCloud())
                .thenComparing(one -> !one.agent().host().ownedBy(task.team()))
                .thenComparing(one -> one.agent().host().lentTo(task.team()))
                .thenComparing(one -> judge(one) == Clearance.COUNTED_OVERTAKE);
        Attempt first = Collections.min(allowed, preference);
        List<AgentState> best = allowed.stream()
                .filter(one -> preference.compare(one, first) == 0)
                .map(Attempt::agent)
                .toList();
        placer.giveUpRoom(task);
        draft.start(make(new Attempt(task, placer.choose(task, shape, best))));
        queue.resumePostponed();
    }

    private void keepWaiting(Task task, Shape shape, List<Attempt> attempts) {
        List<AgentState> held = attempts.stream()
                .filter(one -> ownersLead(one) < 0 && isSafe(one))
                .map(Attempt::agent)
                .toList();
        if (!held.isEmpty()) {
            draft.leave(task, Diagnosis.heldBack(task, backfill.holdBack(task, shape, held), farm));
        } else if (attempts.isEmpty()) {
            backfill.blocked(task, shape);
            draft.leave(task, null);
        } else {
            draft.leave(
                    task,
                    attempts.stream()
                            .filter(one -> ownersLead(one) >= 0)
                            .map(one ->
                                    Reason.ownerFirst(one.agent().host().pool().owner()))
                            .reduce(Reason.MAY_DEADLOCK, (earlier, later) -> later));
        }
    }

    private Start make(Attempt attempt) {
        List<Overtake> overtakes = backfill.carryOut(attempt);
        attempt.victims().forEach(victim -> farm.evict(victim, attempt.agent()));
        return placer.place(attempt.task(), attempt.agent(), overtakes);
    }

    private boolean isAllowed(Attempt attempt) {
        return ownersLead(attempt) < 0 && isSafe(attempt) && judge(attempt) != Clearance.HELD;
    }

    private boolean isSafe(Attempt attempt) {
        return farm.deadlocks().allows(attempt.task(), attempt.agent());
    }

    private Clearance judge(Attempt attempt) {
        return backfill.judge(attempt);
    }

    /** By how many priorities the owner's best waiting task that fits the agent is ahead; negative if none is. */
    private int ownersLead(Attempt attempt) {
        AgentState agent = attempt.agent();
        if (isAwaited(attempt) || !agent.host().lentTo(attempt.task().team())) {
            return -1;
        }
        Set<Task> placed = Stream.concat(
                        farm.agents().stream(),
                        farm.snapshot().fleet().clouds().stream().map(cloud -> farm.cloud(cloud.cloud())))
                .flatMap(one -> one.occupants().stream())
                .map(Occupant::task)
                .collect(Collectors.toSet());
        return farm.snapshot().waiting().stream()
                .filter(task -> agent.host().ownedBy(task.team()) && !placed.contains(task) && farm.capOn(task) == null)
                .filter(task -> PlainShapes.of(task, farm).fits(task, agent)
                        && farm.deadlocks().allows(task, agent))
                .mapToInt(task -> priority(attempt.task()) - priority(task))
                .max()
                .orElse(-1);
    }

    private boolean isAwaited(Attempt attempt) {
        return farm.nesting().isAwaited(attempt.task());
    }

    private int priority(Task task) {
        return farm.priorities().aged(task);
    }
}

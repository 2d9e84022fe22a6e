package io.jenkins.plugins.fairlane.engine.pass;

import io.jenkins.plugins.fairlane.engine.backfill.Attempt;
import io.jenkins.plugins.fairlane.engine.backfill.Backfill;
import io.jenkins.plugins.fairlane.engine.farm.Diagnosis;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Occupant;
import io.jenkins.plugins.fairlane.engine.farm.Shape;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.order.Dismissal;
import io.jenkins.plugins.fairlane.engine.order.Rank;
import io.jenkins.plugins.fairlane.engine.order.SchedulingQueue;
import io.jenkins.plugins.fairlane.engine.placement.Placer;
import io.jenkins.plugins.fairlane.engine.plan.Obstacle;
import io.jenkins.plugins.fairlane.engine.plan.Overtake;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.plan.Verdict;
import io.jenkins.plugins.fairlane.engine.preemption.Preemptor;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;
import java.util.function.BiFunction;

/** Goes through the queue once. The same snapshot and memory always give the same plan, and neither is changed. */
public final class Pass {
    private final Farm farm;
    private final Backfill backfill;
    private final Placer placer;
    private final Preemptor preemptor;
    private final PlanDraft draft;
    private final Claims claims;

    private Pass(Snapshot snapshot, Memory memory) {
        farm = new Farm(snapshot, memory);
        backfill = Backfill.of(farm);
        placer = new Placer(farm, backfill);
        preemptor = new Preemptor(farm, backfill, placer);
        draft = new PlanDraft(farm, backfill, preemptor);
        claims = new Claims(farm, placer, draft);
    }

    public static Plan plan(Snapshot snapshot, Memory memory) {
        return plan(snapshot, memory, (plan, farm) -> plan);
    }

    /** The same plan, for people to read: it also says where each task stands in a cloud's line. */
    public static Plan planWithPlaces(Snapshot snapshot, Memory memory) {
        return plan(snapshot, memory, CloudLine::number);
    }

    private static Plan plan(Snapshot snapshot, Memory memory, BiFunction<Plan, Farm, Plan> finish) {
        if (snapshot.fleet().timetable().holds().isEmpty()) {
            return planAll(snapshot, memory, finish);
        }
        PausedTasks paused = new PausedTasks(snapshot);
        return new HeldTimeouts(snapshot)
                .postpone(paused.complete(planAll(paused.startable(), memory, finish), memory));
    }

    private static Plan planAll(Snapshot snapshot, Memory memory, BiFunction<Plan, Farm, Plan> finish) {
        if (snapshot.waiting().isEmpty() || snapshot.phase() == Phase.RESUMING) {

            return Plan.of(List.of(), Verdict.onAll(snapshot.waiting(), Reason.RESUMING));
        }
        Pass pass = new Pass(snapshot, memory);
        return finish.apply(pass.run(), pass.farm);
    }

    private Plan run() {
        new Nominations(farm, placer, draft).run();
        claims.run();
        Dismissal shortcuts = new Shortcuts(farm, backfill, placer, preemptor, draft);
        SchedulingQueue queue =
                new SchedulingQueue(farm, draft.unstarted(placer.keptRoom().keySet()), shortcuts);
        for (Rank next = queue.next(); next != null; next = queue.next()) {
            consider(next, queue);
        }
        return draft.finish();
    }

    private void consider(Rank rank, SchedulingQueue queue) {
        Task task = rank.task();
        Shape shape = farm.shape(task);
        Placer.Shortlist shortlist = placer.shortlist(task, shape);
        Placer.KeptRoom kept = placer.keptRoom().get(task.id());
        // A task whose agent is on its way orders no second one.
        boolean hasClaim = kept != null && kept.reason().obstacle() == Obstacle.STARTING;
        if (hasClaim ? shortlist.hasAgent() : !shortlist.best().isEmpty()) {
            start(rank, shape, shortlist, queue);
        } else if (kept != null) {
            draft.leave(task, kept.reason());
        } else if (!shortlist.ownerYetToCome() || !queue.postpone(rank)) {
            Attempt preemption = preemptor.find(task, shape);
            if (preemption == null) {
                keepWaiting(rank, shape, shortlist, queue);
            } else {
                queue.catchUp(rank);
                draft.preempt(preemption, this::make);
                queue.reconsider(
                        preemption.victims().stream().map(Occupant::task).toList());
            }
        }
    }

    private void start(Rank rank, Shape shape, Placer.Shortlist shortlist, SchedulingQueue queue) {
        Task task = rank.task();
        if (!shortlist.hasAgent() && !placer.keepsRoomFor(task)) {
            queue.catchUp(rank);
            if (claims.claimSpare(task)) {
                draft.leave(task, placer.keptRoom().get(task.id()).reason());
                return;
            }
        }
        if (shortlist.overtakesEverywhere() && queue.deferAsOvertaker(rank)) {
            return;
        }
        queue.catchUp(rank);
        boolean hadRoom = placer.giveUpRoom(task);
        Start start = make(new Attempt(task, placer.choose(task, shape, shortlist.best())));
        draft.start(start);
        if (hadRoom) {
            queue.reconsider(List.of(task));
        } else {
            queue.resumePostponed(start, placer::ownerGoesFirstEverywhere);
        }
    }

    private Start make(Attempt attempt) {
        List<Overtake> overtakes = backfill.carryOut(attempt);
        attempt.victims().forEach(victim -> farm.evict(victim, attempt.agent()));
        return placer.place(attempt.task(), attempt.agent(), overtakes);
    }

    private void keepWaiting(Rank rank, Shape shape, Placer.Shortlist shortlist, SchedulingQueue queue) {
        Task task = rank.task();
        String owner = shortlist.neededBy();
        boolean blocked = shortlist.held().isEmpty() && owner == null && !shortlist.mayDeadlock();
        if (task.promoted() || blocked && !backfill.ignores(task, shape)) {
            queue.catchUp(rank);
        }
        if (blocked) {
            backfill.blocked(task, shape);
            draft.leave(task, null);
        } else if (shortlist.held().isEmpty()) {
            draft.leave(task, owner == null ? Reason.MAY_DEADLOCK : Reason.ownerFirst(owner));
        } else {
            draft.leave(task, Diagnosis.heldBack(task, backfill.holdBack(task, shape, shortlist.held()), farm));
        }
    }
}

package io.jenkins.plugins.fairlane.engine.pass;

import io.jenkins.plugins.fairlane.engine.backfill.Attempt;
import io.jenkins.plugins.fairlane.engine.backfill.Backfill;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Occupant;
import io.jenkins.plugins.fairlane.engine.farm.Shape;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.order.Rank;
import io.jenkins.plugins.fairlane.engine.order.SchedulingQueue;
import io.jenkins.plugins.fairlane.engine.placement.Placer;
import io.jenkins.plugins.fairlane.engine.plan.Overtake;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.plan.Wait;
import io.jenkins.plugins.fairlane.engine.preemption.Preemptor;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Goes through the queue once. The same snapshot and memory always give the same plan, and neither is changed. */
public final class Pass {
    private final Farm farm;
    private final Backfill backfill;
    private final Placer placer;
    private final Preemptor preemptor;
    private final PlanDraft draft;
    private final Nominations nominations;
    private final Claims claims;

    private Pass(Snapshot snapshot, Memory memory) {
        farm = new Farm(snapshot, memory);
        backfill = Backfill.of(farm);
        placer = new Placer(farm, backfill);
        preemptor = new Preemptor(farm, backfill, placer);
        draft = new PlanDraft(farm, backfill, preemptor);
        nominations = new Nominations(farm, placer, draft);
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
        if (snapshot.waiting().isEmpty() || snapshot.phase() == Phase.RESUMING) {
            Reason resuming = new Reason.Resuming();
            return Plan.of(
                    List.of(),
                    snapshot.waiting().stream()
                            .map(task -> new Wait(task, resuming))
                            .toList());
        }
        Pass pass = new Pass(snapshot, memory);
        return finish.apply(pass.run(), pass.farm);
    }

    private Plan run() {
        nominations.run();
        claims.run(nominations::keepsRoomFor);
        SchedulingQueue queue = new SchedulingQueue(farm, draft.unstarted(), this::dismiss);
        for (Rank next = queue.next(); next != null; next = queue.next()) {
            consider(next, queue);
        }
        return draft.finish();
    }

    /** Settles a task at once if its turn could change nothing: it cannot start, reserve or preempt. */
    private boolean dismiss(Task task) {
        Shape shape = farm.shape(task);
        if (nominations.keepsRoomFor(task) || claims.has(task)) {
            return false;
        }
        Reason reason = farm.capOn(task);
        if (shape.agents().isEmpty()) {
            Reason lack = farm.whyNot(task, shape);
            reason = reason == null || lack.hopeless() ? lack : reason;
        } else if (reason == null && !preemptor.mayHelp(task, shape)) {
            reason = whyStuck(task, shape);
        }
        if (reason != null) {
            draft.leave(task, reason);
        }
        return reason != null;
    }

    private @Nullable Reason whyStuck(Task task, Shape shape) {
        if (!shape.fitsAnywhere(task)) {
            return backfill.ignores(task, shape) ? farm.whyNot(task, shape) : null;
        }
        Task holder = backfill.knownHolder(task, shape);
        return holder != null && backfill.ignores(task, shape) ? heldBack(task, holder) : null;
    }

    private void consider(Rank rank, SchedulingQueue queue) {
        Task task = rank.task();
        Shape shape = farm.shape(task);

        Placer.Shortlist shortlist =
                placer.shortlist(task, shape, farm.nesting().isAwaited(task));
        if (claims.has(task)
                ? !shortlist.hasAgent()
                : shortlist.hasOnlyClouds() && !nominations.keepsRoomFor(task) && claims.claimSpare(task)) {
            draft.leave(task, claims.reason(task));
        } else if (!shortlist.best().isEmpty()) {
            OptionalDouble work = backfill.competingWork(task);
            if (shortlist.overtakesEverywhere() && !rank.overtaker() && work.isPresent()) {
                queue.deferAsOvertaker(rank, work.getAsDouble());
                return;
            }
            boolean hadRoom = nominations.release(task) || claims.release(task);
            Start start = make(new Attempt(task, placer.choose(task, shape, shortlist.best())));
            draft.start(start);
            if (hadRoom) {
                queue.reconsider(List.of(task));
            } else {
                queue.resumePostponed(start, placer::ownerGoesFirstEverywhere);
            }
        } else if (nominations.keepsRoomFor(task)) {
            draft.leave(task, new Reason.CleanUp());
        } else if (!shortlist.ownerYetToCome() || !queue.postpone(rank)) {
            Attempt preemption = preemptor.find(task, shape);
            if (preemption == null) {
                draft.leave(task, keepWaiting(task, shape, shortlist));
            } else {
                draft.preempt(preemption, this::make);
                queue.reconsider(
                        preemption.victims().stream().map(Occupant::task).toList());
            }
        }
    }

    private Start make(Attempt attempt) {
        List<Overtake> overtakes = backfill.carryOut(attempt);
        attempt.victims().forEach(victim -> farm.evict(victim, attempt.agent()));
        return placer.place(attempt.task(), attempt.agent(), overtakes);
    }

    private Reason keepWaiting(Task task, Shape shape, Placer.Shortlist shortlist) {
        if (!shortlist.held().isEmpty()) {
            return heldBack(task, backfill.holdBack(task, shape, shortlist.held()));
        }
        String owner = shortlist.neededBy();
        if (owner != null) {
            return new Reason.OwnerFirst(owner);
        }
        backfill.blocked(task, shape);
        return farm.whyNot(task, shape);
    }

    private Reason heldBack(Task task, Task blocked) {
        return new Reason.HeldBack(
                blocked,
                task.resources().isEmpty()
                        ? null
                        : farm.quotas().contested(task, farm.shape(blocked).wanted()));
    }
}

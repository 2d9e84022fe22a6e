package io.jenkins.plugins.fairlane.engine.pass;

import io.jenkins.plugins.fairlane.engine.backfill.Attempt;
import io.jenkins.plugins.fairlane.engine.backfill.Backfill;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Occupant;
import io.jenkins.plugins.fairlane.engine.farm.Shape;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.order.Order;
import io.jenkins.plugins.fairlane.engine.order.Turn;
import io.jenkins.plugins.fairlane.engine.placement.Placer;
import io.jenkins.plugins.fairlane.engine.placement.Shortlist;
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
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Goes through the queue once. The same snapshot and memory always give the same plan, and neither is changed. */
public final class Pass {
    private final Farm farm;
    private final Backfill backfill;
    private final Placer placer;
    private final Preemptor preemptor;
    private final PlanDraft draft;
    private final Nominations grants;

    private Pass(Snapshot snapshot, Memory memory) {
        farm = new Farm(snapshot, memory);
        backfill = Backfill.of(farm);
        placer = new Placer(farm, backfill);
        preemptor = new Preemptor(farm, backfill, placer);
        draft = new PlanDraft(farm, backfill, preemptor);
        grants = new Nominations(farm, placer, draft);
    }

    public static Plan plan(Snapshot snapshot, Memory memory) {
        if (snapshot.waiting().isEmpty() || snapshot.phase() == Phase.RESUMING) {
            Reason resuming = new Reason.Resuming();
            return Plan.of(
                    List.of(),
                    snapshot.waiting().stream()
                            .map(task -> new Wait(task, resuming))
                            .toList());
        }
        return new Pass(snapshot, memory).run();
    }

    private Plan run() {
        grants.run();
        if (!farm.nesting().isEmpty()) {
            // A task stops being awaited when a sibling starts, and then takes its turn with all the others.
            Predicate<Task> awaited = farm.nesting()::isAwaited;
            serve(
                    draft.undecided().stream().filter(awaited).toList(),
                    awaited.negate().or(this::dismiss));
        }
        serve(draft.undecided(), this::dismiss);
        return draft.finish();
    }

    private void serve(List<Task> tasks, Predicate<Task> dismiss) {
        Order order = new Order(farm, tasks, dismiss);
        for (Turn turn = order.next(); turn != null; turn = order.next()) {
            consider(turn, order);
        }
    }

    /** Settles a task at once if its turn could change nothing: it cannot start, reserve or preempt. */
    private boolean dismiss(Task task) {
        Shape shape = farm.shape(task);
        if (grants.keepsRoomFor(task)) {
            return false;
        }
        Reason reason = farm.capOn(task);
        if (shape.agents().isEmpty()) {
            reason = reason == null || shape.whyNot().hopeless() ? shape.whyNot() : reason;
        } else if (reason == null && !preemptor.mayHelp(task, shape)) {
            reason = whyStuck(task, shape);
        }
        if (reason != null) {
            draft.leave(task, reason);
        }
        return reason != null;
    }

    private @Nullable Reason whyStuck(Task task, Shape shape) {
        if (!shape.fitsAnywhere(task, farm)) {
            return backfill.ignores(task, shape) ? shape.whyNot() : null;
        }
        Task holder = farm.nesting().isAwaited(task) ? null : backfill.knownHolder(task, shape);
        return holder != null && backfill.ignores(task, shape) ? new Reason.HeldBack(holder) : null;
    }

    private void consider(Turn turn, Order order) {
        Task task = turn.task();
        Shape shape = farm.shape(task);
        boolean awaited = farm.nesting().isAwaited(task);
        Shortlist shortlist = placer.shortlist(task, shape, awaited);
        if (!shortlist.best().isEmpty()) {
            OptionalDouble work = backfill.competingWork(task);
            if (shortlist.overtakesEverywhere() && !turn.overtaker() && work.isPresent()) {
                order.deferAsOvertaker(task, work.getAsDouble());
                return;
            }
            boolean hadRoom = grants.release(task);
            draft.start(make(new Attempt(task, placer.choose(task, shape, shortlist.best())), awaited));
            if (hadRoom) {
                order.reconsider(List.of(task));
            } else {
                order.resumePostponed();
            }
        } else if (grants.keepsRoomFor(task)) {
            draft.leave(task, new Reason.CleanUp());
        } else if (!shortlist.ownerYetToCome() || !order.postpone(turn)) {
            Attempt preemption = preemptor.find(task, shape);
            if (preemption == null) {
                draft.leave(task, keepWaiting(task, shape, shortlist));
            } else {
                draft.preempt(make(preemption, awaited), preemption.victims());
                order.reconsider(
                        preemption.victims().stream().map(Occupant::task).toList());
            }
        }
    }

    private Start make(Attempt attempt, boolean awaited) {
        Overtake overtake = awaited ? Overtake.NONE : backfill.carryOut(attempt);
        attempt.victims().forEach(victim -> farm.evict(victim, attempt.agent()));
        return placer.place(attempt.task(), attempt.agent(), overtake);
    }

    private Reason keepWaiting(Task task, Shape shape, Shortlist shortlist) {
        if (!shortlist.held().isEmpty()) {
            return new Reason.HeldBack(backfill.holdBack(task, shape, shortlist.held()));
        }
        String owner = shortlist.claimedBy();
        if (owner != null) {
            return new Reason.OwnerFirst(owner);
        }
        backfill.blocked(task, shape);
        return shape.whyNot();
    }
}

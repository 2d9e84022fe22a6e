package io.jenkins.plugins.fairlane.engine.pass;

import io.jenkins.plugins.fairlane.engine.backfill.Backfill;
import io.jenkins.plugins.fairlane.engine.farm.Diagnosis;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Shape;
import io.jenkins.plugins.fairlane.engine.order.Dismissal;
import io.jenkins.plugins.fairlane.engine.placement.Placer;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.preemption.Preemptor;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.Work;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Settles the tasks that can neither start, reserve nor preempt, a whole group at a time where it can. */
final class Shortcuts implements Dismissal {
    private final Farm farm;
    private final Backfill backfill;
    private final Placer placer;
    private final Preemptor preemptor;
    private final PlanDraft draft;
    private final Settlement withoutRoom;

    Shortcuts(Farm farm, Backfill backfill, Placer placer, Preemptor preemptor, PlanDraft draft) {
        this.farm = farm;
        this.backfill = backfill;
        this.placer = placer;
        this.preemptor = preemptor;
        this.draft = draft;
        this.withoutRoom = new Settlement(tasks -> draft.leave(tasks, null), true);
    }

    @Override
    public @Nullable Settlement of(Slice slice, boolean lastingOnly) {
        Task task = slice.example();
        // Such a task is alone in its group.
        if (placer.keepsRoomFor(task)) {
            return null;
        }
        Shape shape = farm.shape(task);
        Reason cap = farm.capOn(task);
        if (cap != null || shape.agents().isEmpty()) {
            return new Settlement(tasks -> draft.leave(tasks, cap), true);
        }
        boolean fits = fitsAnywhere(slice, shape);
        Reason hold = fits && !lastingOnly ? hold(slice, shape) : null;
        if (fits ? hold == null : !isIgnored(slice, shape)) {
            return null;
        }
        boolean mayPreempt = preemptor.mayHelp(slice.oldest(), slice.youngest(), shape);
        if (mayPreempt && (lastingOnly || !slice.areAlike(farm) || !preemptor.isKnownToFail(slice, shape))) {
            return null;
        }
        if (hold != null) {
            return new Settlement(tasks -> draft.leave(tasks, hold), false);
        }
        return mayPreempt ? new Settlement(withoutRoom.leave(), false) : withoutRoom;
    }

    private boolean fitsAnywhere(Slice slice, Shape shape) {
        Task task = slice.example();
        boolean byBuild = farm.fitsByBuild(task) && !slice.areAlike(farm);
        return byBuild ? slice.tasks().stream().anyMatch(shape::fitsAnywhere) : shape.fitsAnywhere(task);
    }

    /** A bound in percent has each task note the length of the queue. */
    private boolean isIgnored(Slice slice, Shape shape) {
        return farm.policy().upperBound().percentage()
                ? slice.tasks().stream().allMatch(task -> backfill.ignores(task, shape))
                : backfill.ignores(slice.example(), shape);
    }

    /** Why they wait although they fit, if it is already plain that all of them do. */
    private @Nullable Reason hold(Slice slice, Shape shape) {
        Task task = slice.example();
        Task holder = backfill.knownHolder(slice, shape);
        Reason hold = holder == null ? null : Diagnosis.heldBack(task, holder, farm);
        if (!farm.memory().jobs().nesting().isEmpty()) {
            Predicate<Work> mayDeadlock = block -> shape.fitting(task).stream()
                    .noneMatch(agent -> farm.deadlocks().allows(block, task, agent));
            List<? extends Work> blocks = slice.blocks().get();
            if (farm.fitsByBuild(task) && !slice.areAlike(farm)) {
                hold = hold == null || blocks.stream().anyMatch(farm.deadlocks()::isKnownToNest) ? null : hold;
            } else if (blocks.stream().allMatch(mayDeadlock)) {
                hold = Reason.MAY_DEADLOCK;
            } else if (hold != null && blocks.stream().anyMatch(mayDeadlock)) {
                hold = null;
            }
        }
        return hold == null || placer.isAnyNeededByOwner(task, shape) ? null : hold;
    }
}

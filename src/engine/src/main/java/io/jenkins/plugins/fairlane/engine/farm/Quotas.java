package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.plan.QuotaReason;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.DeclaredResources;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.engine.snapshot.Limits;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The limits that reach across agents: {@link Caps}, and the totals of named resources. A preempted task counts against
 * them until it has really left, so none is ever exceeded.
 */
public final class Quotas {
    private final Snapshot snapshot;
    private final DeclaredResources declared;
    private final Limits totals;
    private final Nesting nesting;
    private final Resources held = new Resources();
    private final Resources staying = new Resources();
    private final List<Occupant> holders = new ArrayList<>();

    /** By block, the resources that it has passed on to the tasks nested in it. */
    private final Map<String, Amounts> passedOn = new HashMap<>();

    /** The tasks that count. They are sorted under their caps only once a task has one. */
    private final List<Task> unsorted;

    private final Caps caps = new Caps();

    Quotas(Snapshot snapshot, Nesting nesting) {
        this.snapshot = snapshot;
        this.declared = Totals.of(snapshot);
        this.totals = new Limits(Limits.Kind.QUOTA, Policy.UNLIMITED, Policy.UNLIMITED, declared.totals(), Size.NONE);
        this.nesting = nesting;
        this.unsorted = new ArrayList<>(snapshot.running().tasks());
    }

    /** For a question about named resources alone, which needs no {@link Farm}. */
    public static Quotas ofHolders(Snapshot snapshot) {
        Quotas quotas = new Quotas(snapshot, new Nesting(snapshot));
        for (Running run : snapshot.running().holders()) {
            quotas.hold(new Occupant(run, false, quotas.takenBy(run.task()), Booked.NOTHING));
        }
        return quotas;
    }

    /** The tasks that take named resources, without those that are leaving. */
    public List<Occupant> holders() {
        return holders;
    }

    public long total(String resource) {
        return declared.totals().of(resource);
    }

    public long inUse(String resource) {
        return held.named().of(resource);
    }

    /** Whether too little is free of any of these. */
    public boolean lacks(Amounts wanted) {
        return !wanted.isEmpty() && held.lacking(wanted, totals) != null;
    }

    /** Whether preempted tasks are about to free any of these. */
    public boolean drains(Amounts wanted) {
        return wanted.names().stream()
                .anyMatch(name -> inUse(name) > staying.named().of(name));
    }

    /** A resource that the task would take, and of which too little would then be free for another that wants these. */
    public @Nullable String contested(Task task, Amounts wanted) {
        if (wanted.isEmpty() || task.resources().isEmpty()) {
            return null;
        }
        Amounts taken = takenBy(task).only(wanted.names()::contains);
        return held.lacking(taken.plus(wanted.only(taken.names()::contains)), totals);
    }

    /** What the task would take of the resources that have a total. */
    Amounts wantedBy(Task task) {
        return takenBy(task).only(declared::hasTotal);
    }

    /** A nested task first uses what the blocks around it hold, or it would wait for itself. */
    public Amounts takenBy(Task task) {
        Amounts wanted = task.parent() == null ? task.resources() : afterBorrowing(task, (block, borrowed) -> {});
        return Totals.lessLocked(wanted, task, snapshot);
    }

    @Nullable
    Reason capOn(Task task) {
        return sortedCaps().reached(task);
    }

    @Nullable
    Reason whyLacking(Amounts wanted) {
        String name = wanted.isEmpty() ? null : held.lacking(wanted, totals);
        Amounts all = declared.totals();
        return name == null ? null : new QuotaReason(QuotaReason.Kind.RESOURCE, name, wanted.of(name), all.of(name));
    }

    /** Null unless more is wanted than there is. */
    @Nullable
    Reason whyBeyondTotals(Amounts wanted) {
        return wanted.isEmpty() ? null : Totals.whyBeyond(wanted, snapshot);
    }

    /** For a task on the farm as it will be once the preempted tasks have left. */
    Fit fit(Task task, Amounts wanted) {
        return new Fit(staying, totals, task, wanted);
    }

    void add(Occupant occupant) {
        unsorted.add(occupant.task());
        hold(occupant);
    }

    /** For a task of the snapshot, which counts under its caps already. */
    void hold(Occupant occupant) {
        Task task = occupant.task();
        if (!task.resources().isEmpty()) {
            afterBorrowing(task, (block, borrowed) -> passedOn.merge(block, borrowed, Amounts::plus));
            held.count(task, occupant.takes(), true, 1);
            staying.count(task, occupant.takes(), true, 1);
            holders.add(occupant);
        }
    }

    /** It is on its way out, and counts until it is {@link #release released}. */
    void leave(Occupant occupant) {
        if (!occupant.task().resources().isEmpty() && holders.remove(occupant)) {
            staying.count(occupant.task(), occupant.takes(), true, -1);
        }
    }

    /** Room that is kept for a task may stop counting too. */
    public void release(Occupant occupant) {
        sortedCaps().count(occupant.task(), -1);
        held.count(occupant.task(), occupant.takes(), true, -1);
    }

    private Caps sortedCaps() {
        if (!unsorted.isEmpty()) {
            unsorted.forEach(task -> caps.count(task, 1));
            unsorted.clear();
        }
        return caps;
    }

    /** @param loan is told of each block around the task, innermost first, and what it would pass on */
    private Amounts afterBorrowing(Task task, BiConsumer<String, Amounts> loan) {
        Amounts wanted = task.resources();
        for (Running run : nesting.around(task)) {
            Task block = run.task();
            Amounts left = wanted.minus(block.resources().minus(passedOn.getOrDefault(block.id(), Amounts.NONE)));
            loan.accept(block.id(), wanted.minus(left));
            wanted = left;
        }
        return wanted;
    }
}

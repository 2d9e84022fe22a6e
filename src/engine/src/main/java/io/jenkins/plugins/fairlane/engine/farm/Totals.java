package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.plan.Obstacle;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.DeclaredResources;
import io.jenkins.plugins.fairlane.engine.snapshot.LockableTotal;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The totals of named resources in one snapshot: the policy's, as far as Lockable Resources leaves them. */
final class Totals {
    private Totals() {}

    static DeclaredResources of(Snapshot snapshot) {
        DeclaredResources resources = snapshot.policy().resources();
        for (Map.Entry<String, LockableTotal> lockable :
                snapshot.lockableTotals().entrySet()) {
            String name = lockable.getKey();
            LockableTotal total = lockable.getValue();
            long lockedAhead = total.lockedFor().values().stream()
                    .mapToLong(Long::longValue)
                    .sum();
            resources = resources.withTotal(name, Math.min(resources.totals().of(name) - lockedAhead, total.usable()));
        }
        return resources;
    }

    /** A task inside a {@code lock} step first uses what that has locked, or it would wait for itself. */
    static Amounts lessLocked(Amounts wanted, Task task, Snapshot snapshot) {
        if (wanted.isEmpty() || snapshot.lockableTotals().isEmpty()) {
            return wanted;
        }
        Amounts left = wanted;
        for (Map.Entry<String, LockableTotal> lockable :
                snapshot.lockableTotals().entrySet()) {
            Long locked = lockable.getValue().lockedFor().get(task.id());
            left = locked == null ? left : left.minus(new Amounts(Map.of(lockable.getKey(), locked)));
        }
        return left;
    }

    /** Null unless more is wanted than there is, so that no task's end can help. What never changes is named first. */
    static @Nullable Reason whyBeyond(Amounts wanted, Snapshot snapshot) {
        DeclaredResources declared = snapshot.policy().resources();
        Reason reason = null;
        for (String name : wanted.names()) {
            long total = declared.totals().of(name);
            if (!declared.declares(name)) {
                return Reason.of(Obstacle.HOPELESS, "can never start: there is no resource named %s", name);
            }
            if (wanted.of(name) > total) {
                String template = "can never start: it needs %s of resource %s, whose total is %s";
                return Reason.of(Obstacle.HOPELESS, template, wanted.of(name), name, total);
            }
            LockableTotal lockable = snapshot.lockableTotals().get(name);
            if (reason == null && lockable != null && wanted.of(name) > lockable.usable()) {
                reason = whyTooFew(
                        name, wanted.of(name), declared.lockableLabels().get(name), lockable);
            }
        }
        return reason;
    }

    private static Reason whyTooFew(String name, long wanted, String label, LockableTotal total) {
        if (total.state() == LockableTotal.State.NO_PLUGIN) {
            return Reason.of(
                    Obstacle.HOPELESS,
                    "can never start: resource %s takes its total from Lockable Resources, which is not installed",
                    name);
        }
        if (total.state() == LockableTotal.State.NOT_READ_YET) {
            return Reason.of(Obstacle.QUOTA, "waits for resource %s: Lockable Resources has yet to be read", name);
        }
        if (total.all() == 0) {
            return Reason.of(
                    Obstacle.QUOTA, "waits for resource %s: no lockable resource has the label %s", name, label);
        }
        return wanted > total.all()
                ? Reason.of(
                        Obstacle.QUOTA,
                        "waits for resource %s: it needs %s, and the lockable label %s has only %s",
                        name,
                        wanted,
                        label,
                        total.all())
                : Reason.of(
                        Obstacle.QUOTA,
                        "waits for resource %s: it needs %s, and the lockable label %s has %s of its %s reserved or locked elsewhere",
                        name,
                        wanted,
                        label,
                        total.all() - total.usable(),
                        total.all());
    }
}

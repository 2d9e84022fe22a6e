package io.jenkins.plugins.fairlane.engine.preemption;

import io.jenkins.plugins.fairlane.engine.backfill.Attempt;
import io.jenkins.plugins.fairlane.engine.backfill.Backfill;
import io.jenkins.plugins.fairlane.engine.backfill.Verdict;
import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.LabelScope;
import io.jenkins.plugins.fairlane.engine.farm.Shape;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides whether a task that cannot start may stop others, and which. */
public final class Preemptor {
    private final Farm farm;
    private final Backfill backfill;
    private final boolean active;
    private final Map<LabelScope, Prey> prey = new IdentityHashMap<>();
    /** For each kind of taker, the latest submission for which a search has failed since the farm last changed. */
    private final Map<Kind, Failure> failures = new HashMap<>();

    public Preemptor(Farm farm, Backfill backfill) {
        this.farm = farm;
        this.backfill = backfill;
        this.active = farm.policy().preemptsAnywhere() && farm.snapshot().phase() == Phase.NORMAL;
    }

    /** When the task will have waited long enough to preempt; infinity if preemption is off. */
    public double entitledFrom(Task task) {
        return active ? task.submitted() + farm.policy().preemptAfterSeconds() : Double.POSITIVE_INFINITY;
    }

    /** False if no victim can be found for the task in the rest of this pass. */
    public boolean mayHelp(Task task, Shape shape) {
        return entitledFrom(task) <= farm.now() + Task.TIME_TOLERANCE
                && prey(shape.scope()).worstPriority() >= task.terms().priority();
    }

    /** The best preemption for the task, which backfill allows. */
    public @Nullable Attempt find(Task task, Shape shape) {
        if (!mayHelp(task, shape)) {
            return null;
        }
        Prey candidates = prey(shape.scope());
        Kind kind = Kind.of(task, shape, farm);
        Failure failure = new Failure(farm.stillWaiting(), candidates.startedBefore(entitledFrom(task)));
        if (failure.equals(failures.get(kind))) {
            return null;
        }
        Victims best = null;
        for (AgentState agent : candidates.agents()) {
            if (!shape.includes(agent)) {
                continue;
            }
            VictimSearch search = new VictimSearch(farm, task, shape, agent);
            if (search.fitsAlready() && agent.draining()) {
                return null;
            }
            Victims victims = search.fitsAlready() ? null : search.best();
            if (victims != null && (best == null || Victims.PREFERENCE.compare(victims, best) < 0)) {
                boolean held = !farm.nesting().isAwaited(task) && backfill.judge(victims.attempt()) == Verdict.HELD;
                failure = held ? null : failure;
                best = held ? best : victims;
            }
        }
        if (best == null && failure != null) {
            failures.put(kind, failure);
        }
        return best == null ? null : best.attempt();
    }

    private Prey prey(LabelScope scope) {
        return prey.computeIfAbsent(scope, absent -> Prey.in(scope, farm.policy()));
    }

    /** Takers for which the same victims qualify, unless they have waited for different times. */
    private record Kind(
            Shape shape,
            String team,
            int priority,
            @Nullable String build) {
        static Kind of(Task task, Shape shape, Farm farm) {
            String build = farm.build(task).executors() > 0 ? task.build().id() : null;
            return new Kind(shape, task.team().name(), task.terms().priority(), build);
        }
    }

    /** A search fails again while nothing has been placed and no further victim is old enough. */
    private record Failure(int stillWaiting, int victimsOldEnough) {}
}

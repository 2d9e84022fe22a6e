package io.jenkins.plugins.fairlane.engine.backfill;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Fit;
import io.jenkins.plugins.fairlane.engine.farm.Shape;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A shape's agents that carry no reservation yet, by when they will have room for it. It serves tasks of any size, which have room no sooner. */
final class EarliestStarts {
    private static final Comparator<Slot> SOONEST = (one, other) -> one.time() != other.time()
            ? Double.compare(one.time(), other.time())
            : Integer.compare(one.agent().host().index(), other.agent().host().index());

    private final Shape shape;
    private final double now;
    private final AvailabilityProfile profile;
    private final Predicate<AgentState> available;
    /** Null until a task needs to know which is soonest. Most only ask whether any is left, or keep the one they had. */
    private @Nullable PriorityQueue<Slot> slots;

    /** How many of the shape's agents, from the first, are known to be reserved. */
    private int reserved;

    EarliestStarts(Shape shape, double now, AvailabilityProfile profile, Predicate<AgentState> available) {
        this.shape = shape;
        this.now = now;
        this.profile = profile;
        this.available = available;
    }

    boolean isEmpty() {
        List<AgentState> agents = shape.agents();
        while (reserved < agents.size() && !available.test(agents.get(reserved))) {
            reserved++;
        }
        return reserved == agents.size();
    }

    /**
     * The soonest slot for one task.
     *
     * @param sized its shape with its cores and its memory
     * @param preferred agents that win a tie, or that may have room sooner for this task than for other builds
     */
    @Nullable
    Slot soonest(Task task, Shape sized, Collection<AgentState> preferred) {
        Slot best = null;
        for (AgentState agent : preferred) {
            if (available.test(agent) && shape.includes(agent)) {
                Slot own = new Slot(agent, profile.soonest(Fit.on(agent, task, sized), agent), 0);
                best = best == null || own.time() < best.time() ? own : best;
            }
        }
        if (best != null && best.time() <= now) {
            return best;
        }
        Slot general = first();
        if (sized != shape && isSooner(general, best)) {
            general = first(sized);
        }
        return isSooner(general, best) ? general : best;
    }

    private boolean isSooner(@Nullable Slot general, @Nullable Slot preferred) {
        return general != null && (preferred == null || Math.max(general.time(), now) < preferred.time());
    }

    /** Looks only at the agents that would be sooner if its size did not matter. */
    private @Nullable Slot first(Shape sized) {
        List<Slot> seen = new ArrayList<>(1);
        Slot best = null;
        for (Slot next = first(); next != null && (best == null || SOONEST.compare(next, best) < 0); next = first()) {
            seen.add(Objects.requireNonNull(slots).remove());
            Slot own = new Slot(next.agent(), profile.soonest(Fit.forAnyBuild(next.agent(), sized), next.agent()), 0);
            best = best == null || SOONEST.compare(own, best) < 0 ? own : best;
        }
        Objects.requireNonNull(slots).addAll(seen);
        return best;
    }

    private @Nullable Slot first() {
        if (slots == null) {
            slots = new PriorityQueue<>(SOONEST);
            for (AgentState agent : shape.agents()) {
                if (available.test(agent)) {
                    slots.add(forAnyBuild(agent));
                }
            }
        }
        while (!slots.isEmpty()) {
            Slot first = slots.element();
            boolean free = available.test(first.agent());
            if (free && first.asOfChanges() == shape.changesOn(first.agent())) {
                return first;
            }
            slots.remove();
            if (free) {
                slots.add(forAnyBuild(first.agent()));
            }
        }
        return null;
    }

    private Slot forAnyBuild(AgentState agent) {
        return new Slot(agent, profile.soonest(Fit.forAnyBuild(agent, shape), agent), shape.changesOn(agent));
    }

    record Slot(AgentState agent, double time, int asOfChanges) {}
}

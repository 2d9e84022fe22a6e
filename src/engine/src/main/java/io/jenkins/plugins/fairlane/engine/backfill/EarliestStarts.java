package io.jenkins.plugins.fairlane.engine.backfill;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Fit;
import io.jenkins.plugins.fairlane.engine.farm.Shape;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A shape's agents that carry no promise yet, by when they will have room for it. */
final class EarliestStarts {
    private static final Comparator<Opening> SOONEST = (one, other) -> one.time() != other.time()
            ? Double.compare(one.time(), other.time())
            : Integer.compare(one.agent().host().index(), other.agent().host().index());

    private final Shape shape;
    private final double now;
    private final AvailabilityProfile outlook;
    private final Predicate<AgentState> available;
    /** Null until a task needs to know which is soonest. Most only ask whether any is left, or keep the one they had. */
    private @Nullable PriorityQueue<Opening> openings;

    /** How many of the shape's agents, from the first, are known to be promised. */
    private int promised;

    EarliestStarts(Shape shape, double now, AvailabilityProfile outlook, Predicate<AgentState> available) {
        this.shape = shape;
        this.now = now;
        this.outlook = outlook;
        this.available = available;
    }

    boolean isEmpty() {
        List<AgentState> agents = shape.agents();
        while (promised < agents.size() && !available.test(agents.get(promised))) {
            promised++;
        }
        return promised == agents.size();
    }

    /**
     * The soonest opening for one task.
     *
     * @param preferred agents that win a tie, or that may have room sooner for this task than for other builds
     */
    @Nullable
    Opening soonest(Task task, Collection<AgentState> preferred) {
        Opening best = null;
        for (AgentState agent : preferred) {
            if (available.test(agent) && shape.includes(agent)) {
                Opening own = new Opening(agent, outlook.soonest(Fit.on(agent, task, shape.nested()), agent), 0);
                best = best == null || own.time() < best.time() ? own : best;
            }
        }
        if (best != null && best.time() <= now) {
            return best;
        }
        Opening general = first();
        return best == null || general != null && Math.max(general.time(), now) < best.time() ? general : best;
    }

    private @Nullable Opening first() {
        if (openings == null) {
            openings = new PriorityQueue<>(SOONEST);
            for (AgentState agent : shape.agents()) {
                if (available.test(agent)) {
                    openings.add(forAnyBuild(agent));
                }
            }
        }
        while (!openings.isEmpty()) {
            Opening first = openings.element();
            boolean free = available.test(first.agent());
            if (free && first.asOfChanges() == first.agent().changes()) {
                return first;
            }
            openings.remove();
            if (free) {
                openings.add(forAnyBuild(first.agent()));
            }
        }
        return null;
    }

    private Opening forAnyBuild(AgentState agent) {
        return new Opening(agent, outlook.soonest(Fit.forAnyBuild(agent, shape), agent), agent.changes());
    }

    record Opening(AgentState agent, double time, int asOfChanges) {}
}

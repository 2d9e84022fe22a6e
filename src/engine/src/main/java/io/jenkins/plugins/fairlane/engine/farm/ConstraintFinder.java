package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.history.Nomination;
import io.jenkins.plugins.fairlane.engine.input.LabelExpression;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.Pool;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.LabelAgents;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Works out tasks' {@link Constraints} from bookings, lendTo, keepIdle, named resources and preferences. */
public final class ConstraintFinder {
    /** Before a booking, a task of which nothing is known counts as this long. Endless, it could never get a history. */
    private static final double SECONDS_IF_UNKNOWN = 3600;

    private final Farm farm;
    private final boolean lastingOnly;
    private final Map<Pool, IdleExecutors> idleByPool = new IdentityHashMap<>();
    private final Map<String, BitSet> preferredByLabel = new HashMap<>();

    /** @param lastingOnly whether to leave out what may end with the mere passing of time */
    ConstraintFinder(Farm farm, boolean lastingOnly) {
        this.farm = farm;
        this.lastingOnly = lastingOnly;
    }

    /** By position in the fleet, the agents and clouds that the task prefers; null if it has no preference. */
    public @Nullable BitSet preferredBy(Task task) {
        String label = task.spec().prefer();
        return label == null ? null : preferredByLabel.computeIfAbsent(label, this::matching);
    }

    /** When the task will next stop fitting before a booking; infinity if it never does. */
    public double tooLateForBooking(Task task) {
        return endsBy(task, farm.agentsOf(task)) - seconds(task) + 3 * Task.TIME_TOLERANCE;
    }

    Constraints of(Task task, LabelAgents label) {
        Set<String> closed = label.lentToSome().isEmpty() ? Set.of() : closedTo(task, label);
        if (task.resources().isEmpty()
                && closed.isEmpty()
                && (lastingOnly || !label.hasBookings() && !label.keepsIdle())) {
            return Constraints.NONE;
        }
        Map<String, Amounts> heldAround = farm.nesting().isNested(task) ? new HashMap<>() : Map.of();
        for (Running block : farm.nesting().around(task)) {
            Amounts shared = block.task().resources().only(task.resources().names()::contains);
            if (!shared.isEmpty()) {
                heldAround.merge(block.agent(), shared, Amounts::plus);
            }
        }
        return new Constraints(
                label.hasBookings() && !lastingOnly ? endsBy(task, label) : Double.NEGATIVE_INFINITY,
                label.hasBookings() ? footholdUnderHold(task) : null,
                null,
                closed,
                label.keepsIdle() && !lastingOnly ? keptFrom(task, label) : List.of(),
                farm.quotas().wantedBy(task),
                heldAround);
    }

    /** The agents that the task prefers, for as long as it waits for them. */
    @Nullable
    BitSet awaitedBy(Task task) {
        return task.spec().preferSeconds() > 0 && !lastingOnly && farm.isAhead(task.prefersUntil())
                ? preferredBy(task)
                : null;
    }

    /** Rounded up to a booking, so that tasks which fit before the same ones share a shape. */
    double endsBy(Task task, LabelAgents label) {
        return label.firstBookingFrom(farm.now() + seconds(task) - Task.TIME_TOLERANCE);
    }

    /** A drained agent would else never empty. {@code pass.HoldRule} says the same where there is no plan. */
    private @Nullable String footholdUnderHold(Task task) {
        Host host = farm.nesting().isAwaited(task)
                ? farm.fleet().host(farm.nesting().around(task).get(0).agent())
                : null;
        return host == null || host.booking().hold() == null ? null : host.name();
    }

    private double seconds(Task task) {
        return Objects.requireNonNullElse(farm.memory().jobs().estimate(task), SECONDS_IF_UNKNOWN);
    }

    private Set<String> closedTo(Task task, LabelAgents label) {
        return label.lentToSome().stream()
                .filter(pool -> !pool.isOpenTo(task.team()) && !(lastingOnly && pool.hours() != null))
                .map(Pool::name)
                .collect(Collectors.toSet());
    }

    private List<IdleExecutors> keptFrom(Task task, LabelAgents label) {
        List<IdleExecutors> kept = new ArrayList<>(1);
        for (Pool pool : farm.policy().pools()) {
            if (label.isKeptIdleBy(pool) && !task.team().isWithin(pool.owner()) && !hasFoothold(task, pool)) {
                kept.add(idleByPool.computeIfAbsent(pool, absent -> new IdleExecutors(pool, farm)));
            }
        }
        return kept;
    }

    /** Whether a block in the pool would else wait for ever, or a victim there would have been stopped in vain. */
    private boolean hasFoothold(Task task, Pool pool) {
        Nomination nomination = farm.memory().nominations().get(task.id());
        return nomination != null && isIn(pool, nomination.agent())
                || farm.nesting().isAwaited(task)
                        && farm.nesting().around(task).stream().anyMatch(block -> isIn(pool, block.agent()));
    }

    private boolean isIn(Pool pool, String agent) {
        Host host = farm.fleet().host(agent);
        return host != null && host.pool() == pool;
    }

    private BitSet matching(String label) {
        Predicate<Set<String>> expression = LabelExpression.parse(label);
        BitSet matching = new BitSet();
        farm.fleet()
                .hostsAndClouds()
                .filter(host -> expression.test(host.labels()))
                .forEach(host -> matching.set(host.index()));
        return matching;
    }
}

package io.jenkins.plugins.fairlane.engine.backfill;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Shape;
import io.jenkins.plugins.fairlane.engine.plan.BackfillResult;
import io.jenkins.plugins.fairlane.engine.plan.Overtake;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Who has reserved what in one pass. An agent carries one reservation. A resource carries a further one only for a task that
 * wants more of it than those before, so a long queue keeps no more of it idle than its largest request.
 */
abstract class Reservations implements Backfill {
    final Farm farm;
    final OvertakeLedger ledger;
    final AvailabilityProfile profile;

    private final List<ReservationState> all = new ArrayList<>();
    private final @Nullable ReservationState[] byAgent;
    private final List<ReservationState> ofResources = new ArrayList<>();
    private final Widening widening = new Widening();
    private Amounts largest = Amounts.NONE;

    Reservations(Farm farm) {
        this.farm = farm;
        this.ledger = new OvertakeLedger(farm, farm.policy().upperBound());
        this.profile = new AvailabilityProfile(farm);
        this.byAgent = new ReservationState[farm.size()];
    }

    boolean canBeReserved(AgentState agent) {
        return byAgent[agent.host().index()] == null && !agent.host().oneShot();
    }

    /** Whether it wants more of some resource than has been reserved. */
    boolean leads(Shape shape) {
        return !shape.wanted().isEmpty() && !shape.wanted().minus(largest).isEmpty();
    }

    /** Whether it lacks a resource of which as much has been reserved already. It then reserves nothing yet. */
    boolean isBehind(Shape shape) {
        return shape.lacksResources()
                && farm.quotas()
                        .lacks(shape.wanted().only(name -> shape.wanted().of(name) <= largest.of(name)));
    }

    /**
     * Makes a reservation for a blocked task, if there is anything left to reserve.
     *
     * @param soonest gives the best of its agents that can be reserved, or null
     */
    boolean reserve(Task task, Shape shape, Supplier<EarliestStarts.@Nullable Slot> soonest) {
        int overtakesLeft = ledger.open(task);
        if (isBehind(shape)) {
            return false;
        }
        EarliestStarts.Slot slot = soonest.get();
        double forAgent = slot == null ? farm.now() : Math.max(farm.now(), slot.time());
        Double before = farm.memory().backfill().of(task).reservedTime();
        double time = Math.min(
                Math.max(forAgent, profile.soonestResources(shape)),
                Objects.requireNonNullElse(before, Double.POSITIVE_INFINITY));
        if (slot == null && !shape.lacksResources() || Double.isInfinite(time)) {
            return false;
        }
        ReservationState reservation = new ReservationState(task, shape, time, overtakesLeft, farm, profile);
        all.add(reservation);
        if (leads(shape)) {
            largest = largest.plus(shape.wanted().minus(largest));
            reservation.holdResources();
            ofResources.add(reservation);
        }
        while (slot != null && reservation.wantsAgent()) {
            reservation.hold(slot.agent());
            byAgent[slot.agent().host().index()] = reservation;
            slot = reservation.wantsAnotherAgent(widening) ? soonest.get() : null;
        }
        return true;
    }

    @Override
    public Clearance judge(Attempt attempt) {
        ReservationState onAgent = on(attempt);
        Clearance clearance = onAgent == null ? Clearance.CLEAR : onAgent.judge(attempt, true);
        if (!attempt.task().resources().isEmpty()) {
            for (ReservationState reservation : ofResources) {
                clearance = clearance.and(reservation.judge(attempt, reservation == onAgent));
            }
        }
        return clearance;
    }

    @Override
    public List<Overtake> carryOut(Attempt attempt) {
        ReservationState onAgent = on(attempt);
        return onAgent == null && ofResources.isEmpty()
                ? List.of()
                : Stream.concat(Stream.ofNullable(onAgent), ofResources.stream())
                        .distinct()
                        .flatMap(reservation -> reservation.carryOut(attempt, reservation == onAgent).stream())
                        .toList();
    }

    /** Notes that an attempt is held, and returns for whom. */
    Task holdBack(Attempt attempt) {
        ReservationState holder = holder(attempt);
        if (holder.holdBack()) {
            ledger.heldBackFor(holder.task());
        }
        return holder.task();
    }

    /** Rounded up to a whole second, so that a thousand reservations do not ask for a thousand passes. */
    @Override
    public double nextChange() {
        return Math.ceil(
                all.stream().mapToDouble(ReservationState::nextWidening).min().orElse(Double.POSITIVE_INFINITY));
    }

    @Override
    public BackfillResult result() {
        return ledger.result(all.stream().map(ReservationState::toReservation).toList());
    }

    /** The first reservation that holds an attempt which is held. */
    private ReservationState holder(Attempt attempt) {
        ReservationState onAgent = on(attempt);
        boolean forAgentAlone =
                ofResources.isEmpty() || attempt.task().resources().isEmpty();
        if (forAgentAlone || onAgent != null && onAgent.judge(attempt, true) == Clearance.HELD) {
            return Objects.requireNonNull(onAgent);
        }
        for (ReservationState reservation : ofResources) {
            if (reservation.judge(attempt, false) == Clearance.HELD) {
                return reservation;
            }
        }
        throw new IllegalStateException("Nothing holds " + attempt.task().id());
    }

    private @Nullable ReservationState on(Attempt attempt) {
        return byAgent[attempt.agent().host().index()];
    }
}

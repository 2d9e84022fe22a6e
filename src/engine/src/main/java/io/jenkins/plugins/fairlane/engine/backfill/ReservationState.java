package io.jenkins.plugins.fairlane.engine.backfill;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Fit;
import io.jenkins.plugins.fairlane.engine.farm.Occupant;
import io.jenkins.plugins.fairlane.engine.farm.Shape;
import io.jenkins.plugins.fairlane.engine.plan.Overtake;
import io.jenkins.plugins.fairlane.engine.plan.Reservation;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A reservation during a pass: it judges the overtakes on its agents and its resources, and keeps count of them. */
final class ReservationState {
    /** Of the mean task. It must not grow with the blocked task's wait, or each delay would invite a longer one. */
    private static final double BRIEF_SHARE = 0.1;

    /** Of the mean task: how long a counted overtaker may outlast the reserved time if it takes as long as it ever does. */
    private static final double MOST_DELAY = 2;

    private final Task task;
    private final Shape shape;
    private final Farm farm;
    private final AvailabilityProfile profile;
    private final List<String> agents = new ArrayList<>(1);
    private final Set<String> overtakersOfThisPass = new HashSet<>();
    private Amounts resources = Amounts.NONE;
    private double time;
    private int overtakesLeft;
    private @Nullable Fit roomAtReservedTime;
    private int roomAsOfChanges;
    private boolean limited;
    private boolean holdsOthers;

    ReservationState(Task task, Shape shape, double time, int overtakesLeft, Farm farm, AvailabilityProfile profile) {
        this.task = task;
        this.shape = shape;
        this.time = time;
        this.overtakesLeft = overtakesLeft;
        this.farm = farm;
        this.profile = profile;
    }

    Task task() {
        return task;
    }

    void hold(AgentState agent) {
        agents.add(agent.name());
    }

    /** Notes that it keeps a task waiting. True the first time. */
    boolean holdBack() {
        boolean first = !holdsOthers;
        holdsOthers = true;
        return first;
    }

    void holdResources() {
        resources = shape.wanted();
    }

    /**
     * Whether it is worth an agent. While a resource is lacking, that is so only for a time that has yet to come: an agent would
     * else be kept idle for as long as the resource is held.
     */
    boolean wantsAgent() {
        return !shape.lacksResources() || time > farm.now();
    }

    /** One agent until the time has passed; then two, doubling every half-life, as far as the widening allows. */
    boolean wantsAnotherAgent(Widening widening) {
        limited = wouldWiden() && !widening.allows(this, shape.label(), agents.size(), halfLivesOverdue());
        return wouldWiden() && !limited;
    }

    /** Infinity once there was no further agent to hold. */
    double nextWidening() {
        if (!overdue()) {
            return time + 3 * Task.TIME_TOLERANCE;
        }
        return wouldWiden() && !limited
                ? Double.POSITIVE_INFINITY
                : time + (halfLivesOverdue() + 1) * farm.policy().halfLifeSeconds();
    }

    /** @param onItsAgent whether the attempt is on one of the agents that it holds */
    Clearance judge(Attempt attempt, boolean onItsAgent) {
        boolean forAgent = onItsAgent && attempt.answersTo(task, farm);
        boolean forResources = depletes(attempt);
        if (!forAgent && !forResources) {
            return Clearance.CLEAR;
        }
        if (!overdue()
                && (endsInTime(attempt)
                        || (!forAgent || leavesRoom(attempt)) && (!forResources || leavesResources(attempt)))) {
            return Clearance.FREE_OVERTAKE;
        }
        boolean allowed = overtakesLeft > 0 && (!attempt.victims().isEmpty() || isShortEnough(attempt.task()));
        return allowed ? Clearance.COUNTED_OVERTAKE : Clearance.HELD;
    }

    /** Empty if the attempt does not pass it. */
    Optional<Overtake> carryOut(Attempt attempt, boolean onItsAgent) {
        Clearance clearance = judge(attempt, onItsAgent);
        if (clearance == Clearance.CLEAR) {
            return Optional.empty();
        }
        boolean counted = clearance == Clearance.COUNTED_OVERTAKE;
        if (counted) {
            overtakesLeft--;
        }
        if (counted && !overdue() && onItsAgent) {
            moveTo(profile.soonestAfter(
                    Fit.on(attempt.agent(), task, shape), profile.endings(attempt.agent()), attempt));
        }
        if (counted && !overdue() && depletes(attempt)) {
            moveTo(profile.soonestAfter(shape.fitOfTotals(), profile.holders(), attempt));
        }
        overtakersOfThisPass.add(attempt.task().id());
        return Optional.of(new Overtake(task, counted, toReservation()));
    }

    Reservation toReservation() {
        return new Reservation(task, agents, resources, time);
    }

    private void moveTo(double later) {
        time = Double.isFinite(later) ? Math.max(time, later) : time;
    }

    private boolean depletes(Attempt attempt) {
        return !resources.isEmpty() && attempt.depletes(task, resources, farm);
    }

    private boolean wouldWiden() {
        return overdue() && agents.size() < Math.pow(2, 1 + halfLivesOverdue());
    }

    private double halfLivesOverdue() {
        return Math.floor(
                (farm.now() - time + Task.TIME_TOLERANCE) / farm.policy().halfLifeSeconds());
    }

    private boolean overdue() {
        return farm.now() > time + Task.TIME_TOLERANCE;
    }

    /**
     * Whether it will probably end before the reserved time, or is brief for this farm, and cannot take far longer.
     * That never turns true just because time passes: no pass is due then, so Jenkins, which makes one anyway, would
     * part ways with the simulator.
     */
    private boolean isShortEnough(Task overtaker) {
        double mean = farm.memory().jobs().meanSeconds();
        double left = Math.max(0, time - farm.now());
        AvailabilityProfile.Expected expected = profile.expected(overtaker);
        return expected.prediction() <= Math.max(left, BRIEF_SHARE * mean)
                && (Double.isInfinite(expected.estimate()) || expected.estimate() <= left + MOST_DELAY * mean);
    }

    private boolean endsInTime(Attempt attempt) {
        return farm.startOn(attempt.agent()) + profile.expected(attempt.task()).estimate()
                <= time + Task.TIME_TOLERANCE;
    }

    private boolean leavesRoom(Attempt attempt) {
        return fitsBeside(attempt, attempt.victims().isEmpty() ? cachedRoom(attempt) : roomAtReservedTime(attempt));
    }

    private boolean leavesResources(Attempt attempt) {
        return fitsBeside(attempt, atReservedTime(shape.fitOfTotals(), profile.holders(), attempt));
    }

    private boolean fitsBeside(Attempt attempt, Fit room) {
        Occupant arrival = farm.arrival(attempt.task(), attempt.agent());
        room.add(arrival);
        boolean fits = room.fits();
        room.remove(arrival);
        return fits;
    }

    /** A reservation that is not overdue holds one agent only, so one room is enough. */
    private Fit cachedRoom(Attempt attempt) {
        if (roomAtReservedTime == null || roomAsOfChanges != shape.changesOn(attempt.agent())) {
            roomAtReservedTime = roomAtReservedTime(attempt);
            roomAsOfChanges = shape.changesOn(attempt.agent());
        }
        return roomAtReservedTime;
    }

    private Fit roomAtReservedTime(Attempt attempt) {
        return atReservedTime(Fit.on(attempt.agent(), task, shape), profile.endings(attempt.agent()), attempt);
    }

    private Fit atReservedTime(Fit room, AvailabilityProfile.Ending[] occupants, Attempt attempt) {
        for (AvailabilityProfile.Ending ending : occupants) {
            Occupant occupant = ending.occupant();
            boolean endless = Double.isInfinite(ending.time()) && hasOvertaken(occupant.task());
            if (ending.time() <= time + Task.TIME_TOLERANCE && !endless
                    || attempt.victims().contains(occupant)) {
                room.remove(occupant);
            }
        }
        return room;
    }

    private boolean hasOvertaken(Task running) {
        return overtakersOfThisPass.contains(running.id())
                || farm.memory().backfill().hasOvertaken(running, task);
    }
}

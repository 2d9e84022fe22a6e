package io.jenkins.plugins.fairlane.engine.backfill;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Fit;
import io.jenkins.plugins.fairlane.engine.farm.Occupant;
import io.jenkins.plugins.fairlane.engine.farm.Shape;
import io.jenkins.plugins.fairlane.engine.plan.Overtake;
import io.jenkins.plugins.fairlane.engine.plan.Reservation;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A promise during a pass: it judges the overtakes on its agents and keeps count of them. */
final class ReservationState {
    private final Task task;
    private final boolean nested;
    private final Farm farm;
    private final AvailabilityProfile outlook;
    private final List<String> agents = new ArrayList<>(1);
    private final Set<String> overtakersOfThisPass = new HashSet<>();
    private double time;
    private int overtakesLeft;
    private @Nullable Fit roomAtPromisedTime;
    private int roomAsOfChanges;
    private boolean holdsBack;

    ReservationState(Task task, Shape shape, double time, int overtakesLeft, Farm farm, AvailabilityProfile outlook) {
        this.task = task;
        this.nested = shape.nested();
        this.time = time;
        this.overtakesLeft = overtakesLeft;
        this.farm = farm;
        this.outlook = outlook;
    }

    Task task() {
        return task;
    }

    /** Notes that a task is held back for it, and says whether that is new in this pass. */
    boolean holdsBackFirstTime() {
        boolean first = !holdsBack;
        holdsBack = true;
        return first;
    }

    void hold(AgentState agent) {
        agents.add(agent.name());
    }

    /** One agent until the time has passed; then two, doubling every half-life. */
    boolean wantsAnotherAgent() {
        return overdue() && agents.size() < Math.pow(2, 1 + halfLivesOverdue());
    }

    /** Infinity once there was no further agent to hold. */
    double nextWidening() {
        if (!overdue()) {
            return time + 3 * Task.TIME_TOLERANCE;
        }
        return wantsAnotherAgent()
                ? Double.POSITIVE_INFINITY
                : time + (halfLivesOverdue() + 1) * farm.policy().halfLifeSeconds();
    }

    Verdict judge(Attempt attempt) {
        if (!attempt.answersTo(task, farm)) {
            return Verdict.CLEAR;
        }
        if (!overdue() && leavesIntact(attempt)) {
            return Verdict.FREE_OVERTAKE;
        }
        boolean allowed = overtakesLeft > 0
                && (!attempt.victims().isEmpty() || BackfillWindow.ofOvertake(attempt.task(), time, farm));
        return allowed ? Verdict.COUNTED_OVERTAKE : Verdict.HELD;
    }

    Overtake carryOut(Attempt attempt) {
        Verdict verdict = judge(attempt);
        if (verdict == Verdict.CLEAR) {
            return Overtake.NONE;
        }
        boolean counted = verdict == Verdict.COUNTED_OVERTAKE;
        if (counted) {
            overtakesLeft--;
        }
        if (counted && !overdue()) {
            time = Math.max(time, outlook.soonestAfter(Fit.on(attempt.agent(), task, nested), attempt));
        }
        overtakersOfThisPass.add(attempt.task().id());
        return new Overtake(List.of(task), counted, time);
    }

    Reservation toPromise() {
        return new Reservation(task, agents, time);
    }

    private double halfLivesOverdue() {
        return Math.floor(
                (farm.now() - time + Task.TIME_TOLERANCE) / farm.policy().halfLifeSeconds());
    }

    private boolean overdue() {
        return farm.now() > time + Task.TIME_TOLERANCE;
    }

    private boolean leavesIntact(Attempt attempt) {
        if (farm.now() + farm.memory().jobs().estimateOrEndless(attempt.task()) <= time + Task.TIME_TOLERANCE) {
            return true;
        }
        Fit room = attempt.victims().isEmpty() ? cachedRoom(attempt) : roomAtPromisedTime(attempt);
        Occupant arrival = farm.arrival(attempt.task(), attempt.agent());
        room.add(arrival);
        boolean fits = room.fits();
        room.remove(arrival);
        return fits;
    }

    /** A promise that is not overdue holds one agent only, so one room is enough. */
    private Fit cachedRoom(Attempt attempt) {
        if (roomAtPromisedTime == null || roomAsOfChanges != attempt.agent().changes()) {
            roomAtPromisedTime = roomAtPromisedTime(attempt);
            roomAsOfChanges = attempt.agent().changes();
        }
        return roomAtPromisedTime;
    }

    private Fit roomAtPromisedTime(Attempt attempt) {
        Fit room = Fit.on(attempt.agent(), task, nested);
        for (AvailabilityProfile.Ending ending : outlook.endings(attempt.agent())) {
            Occupant occupant = ending.occupant();
            boolean endless = !ending.estimated() && hasOvertaken(occupant.task());
            if (ending.time() <= time + Task.TIME_TOLERANCE && !endless
                    || attempt.victims().contains(occupant)) {
                room.remove(occupant);
            }
        }
        return room;
    }

    private boolean hasOvertaken(Task running) {
        return overtakersOfThisPass.contains(running.id())
                || farm.memory().standings().hasOvertaken(running, task);
    }
}

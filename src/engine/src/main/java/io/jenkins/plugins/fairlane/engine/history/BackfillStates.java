package io.jenkins.plugins.fairlane.engine.history;

import io.jenkins.plugins.fairlane.engine.plan.BackfillResult;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.plan.Overtake;
import io.jenkins.plugins.fairlane.engine.plan.Reservation;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** The backfill state of every task that has been blocked. */
public final class BackfillStates {
    private final Map<String, BackfillState> byTask = new HashMap<>();
    /** For each running task that passed a reservation, the task that holds it. */
    private final Map<String, String> overtakers = new HashMap<>();

    private final Set<String> holders = new HashSet<>();

    /** The ids of the tasks for which another has been held back. */
    public Set<String> holders() {
        return Collections.unmodifiableSet(holders);
    }

    public BackfillState of(Task task) {
        return byTask.getOrDefault(task.id(), BackfillState.NEW);
    }

    public boolean hasOvertaken(Task running, Task blocked) {
        return blocked.id().equals(overtakers.get(running.id()));
    }

    public void adopt(BackfillResult result) {
        result.reservations().forEach(this::reserve);
        result.holders().forEach(id -> update(id, BackfillState::holding));
        holders.addAll(result.holders());
        result.queueLengths().forEach((id, length) -> update(id, state -> state.blockedAmong(length)));
    }

    void started(Start start) {
        byTask.computeIfPresent(start.task().id(), (id, state) -> state.started());
        holders.remove(start.task().id());
        overtook(start);
    }

    void overtook(Start start) {
        for (Overtake overtake : start.overtakes()) {
            Reservation reservation = overtake.reservation();
            if (overtake.counted()) {
                update(overtake.passed().id(), BackfillState::overtaken);
            }
            if (reservation != null) {
                reserve(reservation);
                overtakers.put(start.task().id(), overtake.passed().id());
            }
        }
    }

    void ended(String task, Outcome outcome) {
        overtakers.remove(task);
        if (!outcome.runsAgain()) {
            byTask.remove(task);
            holders.remove(task);
        }
    }

    void retain(Predicate<String> stillThere) {
        byTask.keySet().removeIf(stillThere.negate());
        holders.removeIf(stillThere.negate());
        overtakers.keySet().removeIf(stillThere.negate());
    }

    Map<String, BackfillState> byTask() {
        return new HashMap<>(byTask);
    }

    Map<String, String> overtakers() {
        return new HashMap<>(overtakers);
    }

    void restore(Map<String, BackfillState> savedStates, Map<String, String> savedOvertakers) {
        byTask.putAll(Map.copyOf(savedStates));
        holders.addAll(byTask.keySet());
        holders.removeIf(id -> !byTask.get(id).holdsOthers());
        overtakers.putAll(savedOvertakers);
    }

    private void reserve(Reservation reservation) {
        String agent =
                reservation.agents().isEmpty() ? null : reservation.agents().get(0);
        update(reservation.task().id(), state -> state.reserved(agent, reservation.time()));
    }

    private void update(String task, UnaryOperator<BackfillState> change) {
        byTask.put(task, change.apply(byTask.getOrDefault(task, BackfillState.NEW)));
    }
}

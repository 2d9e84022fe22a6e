package io.jenkins.plugins.fairlane.engine.history;

import io.jenkins.plugins.fairlane.engine.plan.BackfillResult;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.plan.Overtake;
import io.jenkins.plugins.fairlane.engine.plan.Reservation;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** The standing of every task that has been blocked. */
public final class BackfillStates {
    private final Map<String, BackfillState> byTask = new HashMap<>();
    /** For each running task that passed a promise, the task that it was made to. */
    private final Map<String, String> overtakers = new HashMap<>();

    public BackfillState of(Task task) {
        return byTask.getOrDefault(task.id(), BackfillState.NEW);
    }

    public boolean hasOvertaken(Task running, Task promised) {
        return promised.id().equals(overtakers.get(running.id()));
    }

    void adopt(BackfillResult holds) {
        for (Reservation promise : holds.reservations()) {
            update(
                    promise.task().id(),
                    standing -> standing.promised(promise.agents().get(0), promise.time()));
        }
        holds.holders().forEach(id -> update(id, BackfillState::holding));
        holds.queueLengths().forEach((id, length) -> update(id, standing -> standing.blockedAmong(length)));
    }

    void started(Start start) {
        byTask.computeIfPresent(start.task().id(), (id, standing) -> standing.started());
        overtook(start);
    }

    void overtook(Start start) {
        Overtake overtake = start.overtake();
        Double time = overtake.promisedTime();
        for (Task passed : overtake.passed()) {
            if (overtake.counted()) {
                update(passed.id(), BackfillState::overtaken);
            }
            if (time != null) {
                update(passed.id(), standing -> standing.promised(start.host().name(), time));
                overtakers.put(start.task().id(), passed.id());
            }
        }
    }

    void ended(String task, Outcome outcome) {
        overtakers.remove(task);
        if (!outcome.runsAgain()) {
            byTask.remove(task);
        }
    }

    void retain(Predicate<String> stillThere) {
        byTask.keySet().removeIf(stillThere.negate());
        overtakers.keySet().removeIf(stillThere.negate());
    }

    Map<String, BackfillState> byTask() {
        return new HashMap<>(byTask);
    }

    Map<String, String> overtakers() {
        return new HashMap<>(overtakers);
    }

    void restore(Map<String, BackfillState> savedStandings, Map<String, String> savedOvertakers) {
        byTask.putAll(Map.copyOf(savedStandings));
        overtakers.putAll(savedOvertakers);
    }

    private void update(String task, UnaryOperator<BackfillState> change) {
        byTask.put(task, change.apply(byTask.getOrDefault(task, BackfillState.NEW)));
    }
}

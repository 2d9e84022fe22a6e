package io.jenkins.plugins.fairlane.engine.backfill;

import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.history.BackfillState;
import io.jenkins.plugins.fairlane.engine.history.BackfillStates;
import io.jenkins.plugins.fairlane.engine.plan.BackfillResult;
import io.jenkins.plugins.fairlane.engine.plan.Reservation;
import io.jenkins.plugins.fairlane.engine.policy.UpperBound;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** How many overtakes each blocked task still has to bear, and what of that is new in this pass. */
final class OvertakeLedger {
    private final Farm farm;
    private final UpperBound bound;
    private final BackfillStates states;
    private final Set<String> newHolders = new LinkedHashSet<>();
    private final Map<String, Integer> newQueueLengths = new LinkedHashMap<>();

    OvertakeLedger(Farm farm, UpperBound bound) {
        this.farm = farm;
        this.bound = bound;
        this.states = farm.memory().backfill();
    }

    /** Whether the task's bound depends on a queue length that has not been noted. */
    boolean needsQueueLength(Task task) {
        return bound.percentage() && states.of(task).queueLength() == 0;
    }

    /** Notes that a task is blocked, and returns how many counted overtakes are left for it. */
    int open(Task task) {
        BackfillState state = states.of(task);
        int queueLength = state.queueLength();
        if (needsQueueLength(task)) {
            queueLength = farm.stillWaiting();
            newQueueLengths.put(task.id(), queueLength);
        }
        return bound.overtakesAllowed(queueLength) - state.overtakes();
    }

    void heldBackFor(Task blocked) {
        if (!states.of(blocked).holdsOthers()) {
            newHolders.add(blocked.id());
        }
    }

    BackfillResult result(List<Reservation> reservations) {
        return new BackfillResult(reservations, newHolders, newQueueLengths);
    }
}

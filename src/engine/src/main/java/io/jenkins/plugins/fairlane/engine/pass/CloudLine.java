package io.jenkins.plugins.fairlane.engine.pass;

import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.order.Rank;
import io.jenkins.plugins.fairlane.engine.order.SchedulingQueue;
import io.jenkins.plugins.fairlane.engine.plan.CloudReason;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Wait;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Works out the order in which clouds' slots would be granted to the tasks that a pass has left without one. */
final class CloudLine {
    private CloudLine() {}

    /**
     * The plan with those tasks last among its waits, in that order, each told its place.
     *
     * @param farm as the pass has left it; it is of no use afterwards
     */
    static Plan number(Plan plan, Farm farm) {
        if (farm.snapshot().fleet().clouds().isEmpty()) {
            return plan;
        }
        List<Wait> waits = new ArrayList<>(plan.waits().size());
        Map<Task, CloudReason> inLine = new IdentityHashMap<>();
        for (Wait wait : plan.waits()) {
            if (wait.reason() instanceof CloudReason.Full || wait.reason() instanceof CloudReason.Failing) {
                inLine.put(wait.task(), (CloudReason) wait.reason());
            } else {
                waits.add(wait);
            }
        }
        Map<Cloud, Integer> places = new HashMap<>();
        SchedulingQueue queue = new SchedulingQueue(
                farm,
                farm.snapshot().waiting().stream().filter(inLine::containsKey).toList(),
                task -> false);
        for (Rank next = queue.next(); next != null; next = queue.next()) {
            CloudReason reason = Objects.requireNonNull(inLine.get(next.task()));
            if (reason instanceof CloudReason.Full full) {
                reason = new CloudReason.Full(full.cloud(), full.use(), places.merge(full.cloud(), 1, Integer::sum));
            }
            waits.add(new Wait(next.task(), reason));
            farm.keepRoom(next.task(), farm.cloud(reason.cloud()));
        }
        return plan.withWaits(waits);
    }
}

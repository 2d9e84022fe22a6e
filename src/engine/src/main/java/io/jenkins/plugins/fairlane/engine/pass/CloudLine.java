package io.jenkins.plugins.fairlane.engine.pass;

import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.order.Rank;
import io.jenkins.plugins.fairlane.engine.order.SchedulingQueue;
import io.jenkins.plugins.fairlane.engine.plan.Obstacle;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Verdict;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.TaskGroup;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Works out the order in which clouds' slots would be granted to the tasks that a pass has left without one. */
final class CloudLine {
    private CloudLine() {}

    /**
     * The plan with those tasks last among its verdicts, in that order, each told its place.
     *
     * @param farm as the pass has left it; it is of no use afterwards
     */
    static Plan number(Plan plan, Farm farm) {
        if (farm.fleet().clouds().isEmpty()) {
            return plan;
        }
        List<Verdict> verdicts = new ArrayList<>();
        Map<String, Verdict> inLine = new HashMap<>();
        for (Verdict verdict : plan.verdicts()) {
            if (verdict.obstacle() == Obstacle.IN_LINE || verdict.obstacle() == Obstacle.BACKOFF) {
                verdict.tasks().forEach(task -> inLine.put(task.id(), verdict));
            } else {
                verdicts.add(verdict);
            }
        }
        List<TaskGroup> groups = new ArrayList<>();
        for (TaskGroup group : inLine.isEmpty() ? List.<TaskGroup>of() : farm.groups()) {
            List<Task> some = group.tasks().stream()
                    .filter(task -> inLine.containsKey(task.id()))
                    .toList();
            if (!some.isEmpty()) {
                groups.add(some.size() == group.tasks().size() ? group : group.part(some));
            }
        }
        Map<Cloud, Integer> places = new HashMap<>();
        SchedulingQueue queue = new SchedulingQueue(farm, groups, (slice, lastingOnly) -> null);
        for (Rank next = queue.next(); next != null; next = queue.next()) {
            Verdict verdict = Objects.requireNonNull(inLine.get(next.task().id()));
            Cloud cloud = Objects.requireNonNull(verdict.reason().cloud());
            int place = places.merge(cloud, verdict.obstacle() == Obstacle.IN_LINE ? 1 : 0, Integer::sum);
            verdicts.add(new Verdict(List.of(next.task()), verdict.reason().at(place)));
            farm.keepRoom(next.task(), farm.cloud(cloud));
        }
        return plan.withVerdicts(verdicts);
    }
}

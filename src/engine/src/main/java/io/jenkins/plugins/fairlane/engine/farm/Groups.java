package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.snapshot.LabelAgents;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.TaskGroup;
import io.jenkins.plugins.fairlane.engine.snapshot.TaskQueue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Cuts the queue's groups into parts whose tasks have the same shape and priority in this pass. */
public final class Groups {
    private Groups() {}

    static List<TaskGroup> of(Farm farm) {
        TaskQueue waiting = farm.waiting();
        Set<String> special = new HashSet<>(farm.snapshot().refusals().keySet());
        special.addAll(farm.memory().nominations().keySet());
        special.addAll(farm.memory().backfill().holders());
        farm.snapshot()
                .lockableTotals()
                .values()
                .forEach(total -> special.addAll(total.lockedFor().keySet()));
        List<TaskGroup> parts = new ArrayList<>();
        for (TaskGroup group : apart(byNeeds(waiting.groups(), farm), special, waiting)) {
            byAge(group, farm, part -> byBooking(part, farm, parts));
        }
        return parts;
    }

    /** The same groups with each of these tasks in one of its own. */
    public static List<TaskGroup> apart(List<TaskGroup> groups, Set<String> ids, TaskQueue waiting) {
        if (ids.isEmpty()) {
            return groups;
        }
        Map<TaskGroup.Key, List<Task>> byGroup = new IdentityHashMap<>();
        waiting.among(ids)
                .sorted(Task.BY_SUBMISSION)
                .forEachOrdered(task -> byGroup.computeIfAbsent(waiting.keyOf(task), absent -> new ArrayList<>())
                        .add(task));
        List<TaskGroup> parts = new ArrayList<>(groups.size() + ids.size());
        for (TaskGroup group : groups) {
            List<Task> some = group.tasks().size() == 1 ? null : byGroup.get(group.key());
            List<Task> own = some == null
                    ? List.of()
                    : some.stream().filter(group::contains).toList();
            own.forEach(task -> parts.add(group.part(List.of(task))));
            TaskGroup rest = own.isEmpty() ? group : group.without(own);
            if (rest != null) {
                parts.add(rest);
            }
        }
        return parts;
    }

    /** Where sizes do not matter, a task that reserves is still looked at by itself. */
    private static List<TaskGroup> byNeeds(List<TaskGroup> groups, Farm farm) {
        Map<String, Boolean> bySize = new HashMap<>();
        List<TaskGroup> parts = new ArrayList<>(groups.size());
        for (TaskGroup group : groups) {
            if (bySize.computeIfAbsent(
                    group.key().label(), label -> farm.sizes().matterFor(farm.label(label)))) {
                parts.addAll(group.partsBy(block -> farm.sizes().needsOf(block.example())));
            } else {
                parts.add(group);
            }
        }
        return parts;
    }

    /** Older tasks have aged further, and have given up waiting for the agents that they prefer. */
    private static void byAge(TaskGroup group, Farm farm, Consumer<TaskGroup> parts) {
        Task oldest = group.oldest();
        int end = farm.policy().agingSeconds() == 0 && group.key().preferSeconds() == 0
                ? group.tasks().size()
                : group.firstWhere(task -> aged(task, farm) != aged(oldest, farm)
                        || farm.constraints().awaitedBy(task)
                                != farm.constraints().awaitedBy(oldest));
        if (end == group.tasks().size()) {
            parts.accept(group);
        } else {
            parts.accept(group.part(group.tasks().subList(0, end)));
            byAge(group.part(group.tasks().subList(end, group.tasks().size())), farm, parts);
        }
    }

    /** From the priority that it falls back on, which is the last to reach the best. */
    private static int aged(Task task, Farm farm) {
        return task.aged(task.spec().grantedPriority(), farm.now(), farm.policy());
    }

    /** Longer tasks do not end before a booking that shorter ones do. */
    private static void byBooking(TaskGroup group, Farm farm, List<TaskGroup> parts) {
        LabelAgents label = farm.snapshot().agentsOf(group.oldest());
        Function<Task, Double> endsBy = task -> farm.constraints().endsBy(task, label);
        if (!label.hasBookings()
                || group.blocks().stream()
                        .allMatch(block -> endsBy.apply(block.example()).equals(endsBy.apply(group.oldest())))) {
            parts.add(group);
        } else {
            group.tasks().stream()
                    .collect(Collectors.groupingBy(endsBy, TreeMap::new, Collectors.toList()))
                    .values()
                    .forEach(some -> parts.add(group.part(some)));
        }
    }
}

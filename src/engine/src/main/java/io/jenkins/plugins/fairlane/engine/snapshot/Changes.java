package io.jenkins.plugins.fairlane.engine.snapshot;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Tasks that leave a sorted list, and tasks that join it. */
record Changes(List<Task> gone, List<Task> arrived) {
    /** Up to this many are moved in one by one, which copies the list each time. */
    private static final int FEW = 16;

    Changes() {
        this(new ArrayList<>(), new ArrayList<>());
    }

    <K> Map<K, Changes> by(Function<Task, K> key) {
        Map<K, Changes> parts = new LinkedHashMap<>();
        Function<Task, Changes> partOf = task -> parts.computeIfAbsent(key.apply(task), absent -> new Changes());
        gone.forEach(task -> partOf.apply(task).gone.add(task));
        arrived.forEach(task -> partOf.apply(task).arrived.add(task));
        return parts;
    }

    /** The changed copy of a list. */
    List<Task> appliedTo(List<Task> sorted, Comparator<Task> order) {
        List<Task> tasks = new ArrayList<>(sorted);
        if (gone.size() + arrived.size() > FEW) {
            Set<String> ids = gone.stream().map(Task::id).collect(Collectors.toSet());
            tasks.removeIf(task -> ids.contains(task.id()));
            tasks.addAll(arrived);
            tasks.sort(order);
        } else {
            gone.forEach(task -> tasks.remove(Collections.binarySearch(tasks, task, order)));
            arrived.forEach(task -> tasks.add(-Collections.binarySearch(tasks, task, order) - 1, task));
        }
        // Most builds and blocks have a single task waiting.
        return tasks.size() == 1 ? List.of(tasks.get(0)) : tasks;
    }
}

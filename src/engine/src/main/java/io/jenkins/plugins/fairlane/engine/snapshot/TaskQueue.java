package io.jenkins.plugins.fairlane.engine.snapshot;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The waiting tasks, in groups of like ones that last from pass to pass, as in Kueue's queue manager. It is immutable, so
 * that other threads can read a past pass's, and a changed copy shares all that the change does not touch.
 */
public final class TaskQueue extends AbstractList<Task> implements RandomAccess {
    public static final TaskQueue EMPTY =
            new TaskQueue(List.of(), new SharedMap<>(), new SharedMap<>(), new SharedMap<>());

    private final List<TaskGroup> groups;
    private final SharedMap<TaskGroup.Key, TaskGroup> byKey;
    private final SharedMap<String, Entry> byId;
    private final SharedMap<String, List<Task>> byBuild;

    /** A pass never needs them all in one order. */
    private volatile @Nullable List<Task> all;

    private TaskQueue(
            List<TaskGroup> groups,
            SharedMap<TaskGroup.Key, TaskGroup> byKey,
            SharedMap<String, Entry> byId,
            SharedMap<String, List<Task>> byBuild) {
        this.groups = groups;
        this.byKey = byKey;
        this.byId = byId;
        this.byBuild = byBuild;
    }

    public static TaskQueue of(Collection<Task> tasks) {
        return EMPTY.with(List.of(), tasks);
    }

    public List<TaskGroup> groups() {
        return Collections.unmodifiableList(groups);
    }

    /** Null unless a task with that id waits. */
    public @Nullable Task get(String id) {
        Entry entry = byId.get(id);
        return entry == null ? null : entry.task();
    }

    /** Those with such ids that wait. */
    public Stream<Task> among(Collection<String> ids) {
        return ids.stream().map(this::get).filter(Objects::nonNull);
    }

    /** The key of a waiting task's group, the very one that the group has. */
    public TaskGroup.Key keyOf(Task task) {
        return Objects.requireNonNull(byId.get(task.id()), task::id).key();
    }

    /** The waiting tasks of a task's build, in the order of submission. The list is not to be changed. */
    public List<Task> ofBuild(Task task) {
        return Objects.requireNonNullElse(byBuild.get(task.build().id()), List.of());
    }

    /** Whether any build has several tasks waiting. */
    public boolean hasParallelTasks() {
        return byBuild.size() < size();
    }

    /** Whether both have the same tasks in the same groups. Comparing them as lists would sort them. */
    public boolean hasGroupsOf(TaskQueue other) {
        return this == other || tasksByGroup().equals(other.tasksByGroup());
    }

    /** In the order of submission. */
    @Override
    public Task get(int position) {
        List<Task> sorted = all;
        if (sorted == null) {
            sorted = new ArrayList<>(size());
            tasksByGroup().forEach(sorted::addAll);
            sorted.sort(Task.BY_SUBMISSION);
            all = sorted;
        }
        return sorted.get(position);
    }

    @Override
    public int size() {
        return byId.size();
    }

    /** @param arrived each takes the place of any task with its id */
    public TaskQueue with(Collection<String> gone, Collection<Task> arrived) {
        Map<String, Task> latest = new LinkedHashMap<>();
        arrived.forEach(task -> latest.put(task.id(), task));
        Map<String, @Nullable Entry> entries = new LinkedHashMap<>();
        gone.forEach(id -> entries.put(id, null));
        latest.keySet().forEach(id -> entries.put(id, null));
        Changes changes = new Changes(among(entries.keySet()).toList(), List.copyOf(latest.values()));
        if (changes.gone().isEmpty() && arrived.isEmpty()) {
            return this;
        }
        Map<TaskGroup.Key, @Nullable TaskGroup> changed = new LinkedHashMap<>();
        List<TaskGroup> after = new ArrayList<>(groups);
        changes.by(TaskGroup.Key::of).forEach((equalKey, own) -> {
            TaskGroup before = byKey.get(equalKey);
            TaskGroup.Key key = before == null ? equalKey : before.key();
            TaskGroup group = TaskGroup.of(key, before, own);
            own.arrived().forEach(task -> entries.put(task.id(), new Entry(task, key)));
            changed.put(key, group);
            if (before == null) {
                after.add(group);
            } else {
                after.set(after.indexOf(before), group);
            }
        });
        after.removeIf(Objects::isNull);
        return new TaskQueue(after, byKey.with(changed), byId.with(entries), byBuild.with(changedBuilds(changes)));
    }

    private List<List<Task>> tasksByGroup() {
        return groups.stream().map(TaskGroup::tasks).toList();
    }

    private Map<String, @Nullable List<Task>> changedBuilds(Changes changes) {
        Map<String, @Nullable List<Task>> builds = new HashMap<>();
        changes.by(task -> task.build().id()).forEach((build, own) -> {
            List<Task> tasks =
                    own.appliedTo(Objects.requireNonNullElse(byBuild.get(build), List.of()), Task.BY_SUBMISSION);
            builds.put(build, tasks.isEmpty() ? null : tasks);
        });
        return builds;
    }

    private record Entry(Task task, TaskGroup.Key key) {}
}

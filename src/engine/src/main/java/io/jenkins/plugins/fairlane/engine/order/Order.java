package io.jenkins.plugins.fairlane.engine.order;

import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.history.BackfillStates;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Hands out waiting tasks one at a time: by priority; then those that others have been held back for; then by their
 * team's load and recent use per weight; then by their build's place; then by submission.
 */
public final class Order {
    private final Farm farm;
    private final Predicate<Task> dismiss;

    /** The tasks of each priority that has not come up yet. Most are dismissed when it does, and never sorted. */
    private final Deque<List<Task>> levels;

    private final PriorityQueue<Lane> lanes = new PriorityQueue<>(Lane::compare);
    private final List<Lane> postponed = new ArrayList<>();
    private @Nullable Lane current;

    /** Whether every lane has been postponed since the last start, so that postponing is of no more use. */
    private boolean stalled;

    /**
     * @param tasks in the order of submission
     * @param dismiss settles a task whose turn could change nothing, and says so; such a task is not handed out
     */
    public Order(Farm farm, List<Task> tasks, Predicate<Task> dismiss) {
        this.farm = farm;
        this.dismiss = dismiss;
        Map<Integer, List<Task>> byPriority = new HashMap<>();
        for (Task task : tasks) {
            byPriority
                    .computeIfAbsent(task.priorityAt(farm.now(), farm.policy()), absent -> new ArrayList<>())
                    .add(task);
        }
        this.levels = new ArrayDeque<>(new TreeMap<>(byPriority).values());
    }

    /** The next task; null when all have had their turn. */
    public @Nullable Turn next() {
        Lane lane = current;
        current = null;
        while (true) {
            // Starts only move lanes back, so a lane that is first after a refresh is truly first.
            if (lane != null && lane.refresh()) {
                if (isFirst(lane)) {
                    current = lane;
                    return lane.take();
                }
                lanes.add(lane);
            }
            if (lanes.isEmpty() && !postponed.isEmpty()) {
                stalled = true;
                filePostponed();
            }
            while (lanes.isEmpty() && !levels.isEmpty()) {
                stalled = false;
                open(levels.remove());
            }
            lane = lanes.poll();
            if (lane == null) {
                return null;
            }
        }
    }

    /** The task just handed out comes again after those of equal priority and share, least work first. */
    public void deferAsOvertaker(Task task, double work) {
        Objects.requireNonNull(current).putBack(new Turn(task, true, work));
    }

    /**
     * The task just handed out, and those like it, let others of its priority go first until {@link #resumePostponed}.
     * False, and nothing happens, if all others have had that chance.
     */
    public boolean postpone(Turn turn) {
        Lane lane = Objects.requireNonNull(current);
        if (stalled) {
            return false;
        }
        lane.putBack(turn);
        postponed.add(lane);
        current = null;
        return true;
    }

    /** A task has started, which may have ended an owner's claim. */
    public void resumePostponed() {
        stalled = false;
        filePostponed();
    }

    /** These tasks have left their agents, which may move their teams' lanes forward, and their builds within them. */
    public void reconsider(List<Task> gone) {
        Set<String> teams = gone.stream().map(task -> task.team().name()).collect(Collectors.toSet());
        lanes.removeIf(lane -> teams.contains(lane.team()) && postponed.add(lane));
        for (Task task : gone) {
            postponed.forEach(lane -> lane.rankAgain(task));
            Objects.requireNonNull(current).rankAgain(task);
        }
        resumePostponed();
    }

    private void filePostponed() {
        postponed.forEach(this::file);
        postponed.clear();
    }

    private boolean isFirst(Lane lane) {
        return lanes.isEmpty() || Lane.compare(lane, lanes.element()) <= 0;
    }

    private void open(List<Task> level) {
        Map<Lane.Key, Lane> byKey = new LinkedHashMap<>();
        BackfillStates standings = farm.memory().standings();
        boolean mayPostpone = farm.policy().hasOwners();
        for (Task task : level) {
            if (dismiss.test(task)) {
                continue;
            }
            Lane.Key key = new Lane.Key(
                    standings.of(task).holdsOthers(),
                    task.label(),
                    task.team().name(),
                    mayPostpone ? farm.shape(task) : null);
            Lane lane = byKey.get(key);
            if (lane == null) {
                lane = new Lane(farm, key, task.team(), dismiss);
                byKey.put(key, lane);
            }
            lane.add(task);
        }
        byKey.values().forEach(this::file);
    }

    private void file(Lane lane) {
        if (lane.refresh()) {
            lanes.add(lane);
        }
    }
}

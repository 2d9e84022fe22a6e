package io.jenkins.plugins.fairlane.hooks;

import hudson.model.Job;
import hudson.model.Queue;
import io.jenkins.plugins.fairlane.dispatch.Blockage;
import io.jenkins.plugins.fairlane.dispatch.Dispatch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps parked items blocked, and gathers them early in each pass, since Jenkins shows the sorter only the others. */
final class ParkedItems {
    private final List<Queue.Item> gathered = new ArrayList<>();
    /** For each job that runs one build at a time, the first of its items that is parked. */
    private final Map<Queue.Task, Long> firstBuilds = new HashMap<>();

    /** The thread of a pass that has begun and has not planned yet. */
    private volatile @Nullable Thread gathering;

    void beginGathering() {
        gathered.clear();
        firstBuilds.clear();
        gathering = Thread.currentThread();
    }

    boolean isGathering() {
        return gathering == Thread.currentThread();
    }

    List<Queue.Item> endGathering() {
        gathering = null;
        return gathered;
    }

    /** Null unless the item is to be blocked. */
    @Nullable
    Blockage check(Queue.Item item, @Nullable Dispatch latest) {
        Blockage cause = latest == null ? null : latest.parking(item);
        if (!isGathering()) {
            return cause;
        }
        if (waitsForEarlierBuild(item)) {
            return Blockage.BEHIND_EARLIER_BUILD;
        }

        if (cause != null) {
            gathered.add(item);
            if (runsOneAtATime(item)) {
                firstBuilds.putIfAbsent(item.task, item.getId());
            }
        }
        return cause;
    }

    /** Core keeps a job's builds in order by looking at the buildable items, where it misses a parked one. */
    private boolean waitsForEarlierBuild(Queue.Item item) {
        Long earlier = firstBuilds.isEmpty() ? null : firstBuilds.get(item.task);
        return earlier != null && earlier != item.getId();
    }

    private static boolean runsOneAtATime(Queue.Item item) {
        return item.task instanceof Job<?, ?> && !item.task.isConcurrentBuild();
    }
}

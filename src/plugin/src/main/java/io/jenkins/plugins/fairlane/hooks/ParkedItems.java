package io.jenkins.plugins.fairlane.hooks;

import hudson.model.Job;
import hudson.model.Queue;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.dispatch.Blockage;
import io.jenkins.plugins.fairlane.dispatch.Dispatch;
import io.jenkins.plugins.fairlane.engine.demand.ReleaseOrder;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.ticket.TaskState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Keeps parked items blocked, and gathers them early in each pass, since Jenkins shows the sorter only the others. */
final class ParkedItems {
    /** Core's order, but a parked build also stays ahead of its job's later builds from the same millisecond. */
    static final Comparator<Queue.Item> BY_ARRIVAL = (one, other) -> {
        int byTime = Long.compare(one.getInQueueSince(), other.getInQueueSince());
        return byTime != 0 ? byTime : Long.compare(one.getId(), other.getId());
    };

    private final List<Queue.Item> gathered = new ArrayList<>();
    /** For each job that runs one build at a time, the first of its items that is parked. */
    private final Map<Queue.Task, Long> firstBuilds = new HashMap<>();

    /** The thread of a pass that has begun and has not planned yet. */
    private volatile @Nullable Thread gathering;

    /** Parked items come first, as they would have been released long ago, and then the best of the blocked builds. */
    static void sortForRelease(List<Queue.BlockedItem> blocked, @Nullable Dispatch latest) {
        Policy policy = FairlaneSettings.get().policy();
        if (!policy.mixed()) {
            sort(blocked, latest, policy);
            return;
        }
        // The items that Jenkins may start by itself keep their places.
        int[] places = IntStream.range(0, blocked.size())
                .filter(at -> EnforcedAgents.includeAllOf(blocked.get(at)))
                .toArray();
        List<Queue.BlockedItem> own =
                IntStream.of(places).mapToObj(blocked::get).collect(Collectors.toCollection(ArrayList::new));
        sort(own, latest, policy);
        for (int at = 0; at < places.length; at++) {
            blocked.set(places[at], own.get(at));
        }
    }

    private static void sort(List<Queue.BlockedItem> blocked, @Nullable Dispatch latest, Policy policy) {
        double now = SchedulerClock.get().now();
        Map<Queue.Item, ReleaseOrder> order = new IdentityHashMap<>();
        for (Queue.Item item : blocked) {
            if (item.task instanceof Job<?, ?> && (latest == null || latest.parking(item) == null)) {
                order.put(
                        item, ReleaseOrder.of(TaskState.blocked(item).toTask(policy, policy.topLevel()), now, policy));
            }
        }
        if (!order.isEmpty()) {
            blocked.sort(Comparator.comparing(order::get, Comparator.nullsFirst(ReleaseOrder.FIRST)));
        }
    }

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
        // Core keeps a job's builds in order by looking at the buildable items, where it misses a parked one.
        Long earlier = firstBuilds.isEmpty() ? null : firstBuilds.get(item.task);
        if (earlier != null && earlier != item.getId()) {
            return Blockage.BEHIND_EARLIER_BUILD;
        }
        if (cause != null) {
            gathered.add(item);
            if (item.task instanceof Job<?, ?> && !item.task.isConcurrentBuild()) {
                firstBuilds.putIfAbsent(item.task, item.getId());
            }
        }
        return cause;
    }
}

package io.jenkins.plugins.fairlane.hooks;

import hudson.model.Queue;
import hudson.model.queue.QueueSorter;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The one place where Jenkins shows the whole queue once per pass, and so where Fairlane plans. */
final class PlanningSorter extends QueueSorter {
    /** Core's order, but a parked build also stays ahead of its job's later builds from the same millisecond. */
    private static final Comparator<Queue.Item> BY_ARRIVAL = (one, other) -> {
        int byTime = Long.compare(one.getInQueueSince(), other.getInQueueSince());
        return byTime != 0 ? byTime : Long.compare(one.getId(), other.getId());
    };

    private final QueueHooks hooks;
    private final @Nullable QueueSorter incumbent;

    PlanningSorter(QueueHooks hooks, @Nullable QueueSorter incumbent) {
        this.hooks = hooks;
        this.incumbent = incumbent;
    }

    @Nullable
    QueueSorter incumbent() {
        return incumbent;
    }

    @Override
    public void sortBlockedItems(List<Queue.BlockedItem> blocked) {
        boolean enforcing = hooks.isCurrent(this) && hooks.passBegins(blocked.size());
        if (incumbent == null) {
            blocked.sort(enforcing ? BY_ARRIVAL : DEFAULT_BLOCKED_ITEM_COMPARATOR);
        } else {
            incumbent.sortBlockedItems(blocked);
        }
        if (enforcing) {
            hooks.orderBlocked(blocked);
        }
    }

    @Override
    public void sortBuildableItems(List<Queue.BuildableItem> buildable) {
        boolean planned = hooks.isCurrent(this) && hooks.plan(buildable);
        if (!planned && incumbent != null) {
            incumbent.sortBuildableItems(buildable);
        }
    }
}

package io.jenkins.plugins.fairlane.page;

import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.status.LabelWaits;
import io.jenkins.plugins.fairlane.status.QueueStatus;
import io.jenkins.plugins.fairlane.status.StatusUpdater;
import io.jenkins.plugins.fairlane.status.WaitingItem;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The metrics to alert on: waits by label and by pool, and the oldest waiting tasks. They are the same for all viewers. */
final class WaitMetrics {
    private final Metrics out;
    private final @Nullable QueueStatus status = StatusUpdater.get().latest();

    /** Ages go by the clock, so that they still grow if the status is no longer renewed. */
    private final double now = SchedulerClock.get().now();

    WaitMetrics(Metrics out) {
        this.out = out;
    }

    void write() {
        if (status != null) {
            out.family(
                    "oldest_wait_seconds",
                    "gauge",
                    "How long the oldest task in the queue has waited, blocked or not.");
            double since = status.waiting()
                    .mapToDouble(WaitingItem::waitingSince)
                    .min()
                    .orElse(now);
            out.sample("", "", age(since));
        }
        LabelWaits.Summary waits = LabelWaits.get().summary();
        write("label", waits.byLabel());
        write("pool", waits.byPool());
    }

    private void write(String kind, Map<String, LabelWaits.Waits> byName) {
        out.family(
                kind + "_wait_seconds",
                "histogram",
                "How long tasks that were free to run waited for their first start.");
        byName.forEach((name, waits) -> out.histogram(Metrics.label(kind, name), waits.ended()));
        if (status != null) {
            out.family(kind + "_waiting_tasks", "gauge", "Tasks that wait for the " + kind + "'s agents.");
            byName.forEach((name, waits) -> out.sample("", Metrics.label(kind, name), waits.waiting()));
            out.family(kind + "_oldest_wait_seconds", "gauge", "How long the oldest of them has waited.");
            byName.forEach((name, waits) -> out.sample("", Metrics.label(kind, name), age(waits.oldestSince())));
        }
    }

    private double age(double since) {
        return Math.round(Math.max(0, now - since));
    }
}

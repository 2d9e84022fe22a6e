package io.jenkins.plugins.fairlane.engine.demand;

import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import java.time.Duration;
import java.util.stream.IntStream;

/**
 * What Jenkins spends on one queue item in a pass. It checks a visible item against every idle executor, and copies the
 * whole queue to block or release one. The figures are from the benchmark's row "sweep".
 *
 * @param queueLength all of Jenkins' queue
 * @param reblocks whether it blocks each blocked item anew in every pass, as it does since 2.532
 * @param slowMillis how long a pass's checks may take before items are parked
 */
public record QueueCosts(int queueLength, boolean reblocks, int slowMillis) {
    public static final int SLOW_MILLIS = 250;

    private static final long NANOS_PER_IDLE_AGENT = 1000;
    private static final long NANOS_PER_IDLE_EXECUTOR = 50;
    private static final long NANOS_PER_MOVE = 1500;
    private static final long NANOS_PER_ITEM_COPIED = 2;

    /** By the host's index, the executors that the plan leaves unused. Like Jenkins, it counts an offline agent's too. */
    static int[] idleExecutors(Snapshot snapshot, Plan plan) {
        int[] idle = snapshot.fleet()
                .hostsAndClouds()
                .mapToInt(host -> host.isCloud()
                        ? 0
                        : host.executors() - snapshot.running().executorsOn(host.name()))
                .toArray();
        plan.starts()
                .forEach(start -> idle[start.host().index()] -= start.task().executors());
        return idle;
    }

    /** The nanoseconds that one visible item takes. */
    static long check(Snapshot snapshot, Plan plan) {
        return IntStream.of(idleExecutors(snapshot, plan))
                .mapToLong(QueueCosts::checkOfAgent)
                .sum();
    }

    /** Whether a pass with so many visible items is slow enough for parking to begin. */
    boolean isSlow(int items, long check) {
        return items * check > Duration.ofMillis(slowMillis).toNanos();
    }

    /**
     * Whether parking goes on: down to half of what begins it, so that it does not flap, and while a parked item is
     * cheaper than a visible one. Where only the release costs, a farm that is merely busy for now releases nothing.
     */
    boolean keepsParked(int items, long check, Fleet fleet) {
        if (reblocks) {
            return check >= move() && isSlow(2 * items, check);
        }
        return isSlow(
                2 * items,
                fleet.hosts().stream()
                        .mapToLong(host -> checkOfAgent(host.executors()))
                        .sum());
    }

    /**
     * How many of so many visible items to park in this pass. That all are parked takes a clear gain, so that none
     * flaps. Where parking costs only once, a pass spends on it up to a quarter of what their checks cost.
     */
    long toPark(int visible, long check) {
        if (check >= 2 * move()) {
            return visible;
        }
        return reblocks ? 0 : visible * check / (4 * move());
    }

    private static long checkOfAgent(int idle) {
        return idle > 0 ? NANOS_PER_IDLE_AGENT + idle * NANOS_PER_IDLE_EXECUTOR : 0;
    }

    private long move() {
        return NANOS_PER_MOVE + NANOS_PER_ITEM_COPIED * queueLength;
    }
}

package io.jenkins.plugins.fairlane.status;

import hudson.Extension;
import hudson.ExtensionList;
import io.jenkins.plugins.fairlane.engine.policy.Pool;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.LabelAgents;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Counts waits by label and by pool since Jenkins started, in bounded memory, for the metrics. They count from when a task
 * was free to run, since no agent would have helped it while it was blocked.
 */
@Extension
@Restricted(NoExternalUse.class)
public final class LabelWaits {
    private static final Waits NONE = new Waits(
            Histogram.upTo(10.0, 30.0, 60.0, 120.0, 300.0, 600.0, 900.0, 1200.0, 1800.0, 3600.0, 7200.0, 14_400.0),
            0,
            Double.POSITIVE_INFINITY);

    /** Reached only while no status can be worked out. */
    private static final int MOST_UNCOUNTED = 50_000;

    private final Queue<Started> uncounted = new LinkedBlockingQueue<>();
    private final LabelNames names = new LabelNames();
    private volatile Summary summary = new Summary(Map.of(), Map.of());

    public static LabelWaits get() {
        return ExtensionList.lookupSingleton(LabelWaits.class);
    }

    /** As of the latest status. */
    public Summary summary() {
        return summary;
    }

    /** Under the queue lock, so the counting is left to the status. */
    void started(Running run, Fleet fleet, double waited) {
        if (uncounted.size() < MOST_UNCOUNTED) {
            uncounted.add(new Started(run.task().label(), fleet.host(run.agent()), waited));
        }
    }

    synchronized void follow(QueueStatus status) {
        Fleet fleet = status.report().snapshot().fleet();
        names.read(fleet);
        Map<String, Waits> labels = new TreeMap<>();
        Map<String, Waits> pools = new TreeMap<>();
        summary.byLabel().forEach((label, waits) -> labels.put(label, waits.withNoneWaiting()));
        summary.byPool().forEach((pool, waits) -> pools.put(pool, waits.withNoneWaiting()));
        fleet.policy().pools().forEach(pool -> pools.putIfAbsent(pool.name(), NONE));
        for (Started start = uncounted.poll(); start != null; start = uncounted.poll()) {
            Waits one = new Waits(NONE.ended().with(start.waited()), 0, NONE.oldestSince());
            Host host = start.host();
            labels.merge(names.of(start.label(), cloudOf(host)), one, Waits::plus);
            Stream.ofNullable(host).flatMap(LabelWaits::poolsOf).forEach(pool -> pools.merge(pool, one, Waits::plus));
        }
        waitingByLabel(status).forEach((label, waits) -> {
            LabelAgents agents = fleet.agentsOf(label);
            Host cloud = agents.clouds().isEmpty() ? null : agents.clouds().get(0);
            labels.merge(names.of(label, cloudOf(cloud)), waits, Waits::plus);
            poolsOf(agents, fleet).forEach(pool -> pools.merge(pool, waits, Waits::plus));
        });
        Set<String> present = new HashSet<>(Set.of(""));
        fleet.policy().pools().forEach(pool -> present.add(pool.name()));
        pools.keySet().retainAll(present);
        summary = new Summary(Collections.unmodifiableMap(labels), Collections.unmodifiableMap(pools));
    }

    private static Map<String, Waits> waitingByLabel(QueueStatus status) {
        Map<String, Waits> waiting = new HashMap<>();
        for (QueuePlace place : status.queue()) {
            double free = Math.max(place.waitingSince(), place.task().submitted());
            waiting.merge(
                    place.task().label(),
                    new Waits(NONE.ended(), 1, free),
                    (some, one) -> new Waits(some.ended(), some.waiting() + 1, Math.min(some.oldestSince(), free)));
        }
        return waiting;
    }

    /** Also those that have lost their agents, which is when an alert matters most. */
    private static Stream<String> poolsOf(LabelAgents agents, Fleet fleet) {
        Stream<String> byName = fleet.policy().pools().stream()
                .filter(pool -> pool.name().equals(agents.label()) || pool.includes(Set.of(agents.label())))
                .map(Pool::name);
        Stream<String> byAgents = agents.hostsAndClouds().stream()
                .filter(host -> host.executors() > 0)
                .flatMap(LabelWaits::poolsOf);
        return Stream.concat(byName, byAgents).distinct();
    }

    private static Stream<String> poolsOf(Host host) {
        List<Pool> pools = host.pools();
        return pools.isEmpty() ? Stream.of("") : pools.stream().map(Pool::name);
    }

    private static @Nullable String cloudOf(@Nullable Host host) {
        return host == null || host.cloud() == null ? null : host.requireCloud().name();
    }

    /** @param host null if it was not known yet */
    private record Started(String label, @Nullable Host host, double waited) {}

    /**
     * @param ended the waits of those that have had their first start
     * @param oldestSince infinity while none is waiting
     */
    public record Waits(Histogram ended, int waiting, double oldestSince) {
        private Waits plus(Waits other) {
            return new Waits(
                    ended.plus(other.ended), waiting + other.waiting, Math.min(oldestSince, other.oldestSince));
        }

        private Waits withNoneWaiting() {
            return new Waits(ended, 0, Double.POSITIVE_INFINITY);
        }
    }

    /** @param byPool under an empty name for the agents outside every pool */
    public record Summary(Map<String, Waits> byLabel, Map<String, Waits> byPool) {}
}

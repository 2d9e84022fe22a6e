package io.jenkins.plugins.fairlane.engine.demand;

import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.engine.snapshot.Provisioning;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Puts a plan's orders to the clouds, in their order, for as long as the answers are what the plan assumed. Each cloud
 * is asked one thing at a time. Not thread-safe.
 */
public final class Orders {
    /** How long worse priorities leave a retry alone, as it would else race them for the room in a quota. */
    private static final double HEAD_START_SECONDS = 2;

    private final CloudAgents agents;
    private final Map<String, Pending> byCloud = new HashMap<>();

    public Orders(CloudAgents agents) {
        this.agents = agents;
    }

    /** The plan's orders replace those that have not been put yet. Returns the clouds that it has orders for. */
    public Set<String> adopt(Snapshot snapshot, Plan plan) {
        forget();
        if (plan.orders().isEmpty() || !snapshot.policy().enforcedAnywhere() || snapshot.phase() == Phase.RESUMING) {
            return Set.of();
        }
        Farm farm = new Farm(snapshot, new Memory());
        Set<String> clouds = new LinkedHashSet<>();
        for (Start order : plan.orders()) {
            Cloud cloud = order.host().requireCloud();
            Pending pending = byCloud.computeIfAbsent(cloud.name(), absent -> new Pending());
            pending.orders.add(order);
            if (clouds.add(cloud.name())) {
                pending.freeSlots = farm.cloud(cloud).idleExecutors() - agents.leaving(cloud.name());
            }
        }
        return clouds;
    }

    /** Nothing more is ordered until the next plan. */
    public void forget() {
        byCloud.values().forEach(pending -> pending.orders.clear());
    }

    /** An agent is gone and its cloud knows, so a better task than those in the plan may now have room. */
    public void deleted(String agent, double now) {
        Pending pending = byCloud.get(agents.cloudOf(agent));
        agents.remove(agent, true, now);
        if (pending != null) {
            pending.orders.clear();
            pending.answerIsStale = true;
        }
    }

    /** The cloud's settings have changed, and it may have room now. */
    public void reconfigured(String cloud) {
        agents.backoff(cloud).roomFreed(false);
    }

    /** What to ask the cloud next, if anything. It has to be {@link #answered}. */
    public @Nullable Request next(String cloud, double now) {
        Pending pending = byCloud.get(cloud);
        if (pending == null || pending.freeSlots <= 0) {
            return null;
        }
        pending.open = null;
        Backoff backoff = agents.backoff(cloud);
        pending.orders.removeIf(order -> backoff.isRetrying(order.task().label()) || isAskedFor(order.task()));
        Start first = pending.orders.peek();
        // The plan counts on an agent that is leaving, and the cloud does not yet.
        if (first == null
                || backoff.hasNoRoom(first.task().label())
                || !backoff.wasRefused(first.task().label()) && pending.yieldsToRetry(first.task(), backoff, now)) {
            return null;
        }
        String label = first.task().label();
        int most = backoff.failing().contains(label) ? 1 : pending.freeSlots;
        List<Start> orders = pending.orders.stream()
                .takeWhile(order -> order.task().label().equals(label))
                .limit(most)
                .toList();
        Provisioning.Offer offer = new Provisioning.Offer(cloud, label);
        pending.open = new Request(offer, orders, agents.launching(offer));
        pending.answerIsStale = false;
        return pending.open;
    }

    /**
     * @param promised the names of the agents that the cloud has promised
     * @return the orders that they fill
     */
    public List<Start> answered(Request request, List<String> promised, double now) {
        Provisioning.Offer offer = request.offer();
        Pending pending = close(request);
        Backoff backoff = agents.backoff(offer.cloud());
        if (promised.isEmpty()) {
            if (!pending.answerIsStale) {
                backoff.noRoom(offer.label(), now);
            }
            pending.orders.removeIf(order -> order.task().label().equals(offer.label()));
            return List.of();
        }
        if (backoff.wasRefused(offer.label())) {
            pending.retryLabel = offer.label();
            pending.retryPriority = request.orders().get(0).task().spec().priority();
            pending.headStartEnds = now + HEAD_START_SECONDS;
        }
        Iterator<Start> orders = request.orders().iterator();
        promised.forEach(name -> agents.ordered(
                name, offer, orders.hasNext() ? orders.next().task().id() : null, now));
        pending.freeSlots -= promised.size();
        List<Start> filled = request.orders()
                .subList(0, Math.min(promised.size(), request.orders().size()));
        Set<String> tasks = filled.stream().map(order -> order.task().id()).collect(Collectors.toSet());
        int before = pending.orders.size();
        byCloud.values()
                .forEach(any ->
                        any.orders.removeIf(order -> tasks.contains(order.task().id())));
        boolean asPlanned = before - pending.orders.size() == request.orders().size();
        if (!asPlanned) {
            pending.orders.clear();
        }
        return filled;
    }

    /** The cloud threw an error, which may be the label's alone. */
    public void failed(Request request, double now) {
        String label = request.offer().label();
        close(request).orders.removeIf(order -> order.task().label().equals(label));
        Backoff backoff = agents.backoff(request.offer().cloud());
        backoff.ordered(label, now);
        backoff.failed(label, now, false, now);
    }

    /** When the mere passing of time next lets more be ordered. */
    public double nextChange(double now) {
        return byCloud.values().stream()
                .mapToDouble(pending -> pending.headStartEnds)
                .filter(time -> time > now)
                .reduce(agents.nextChange(now), Math::min);
    }

    private Pending close(Request request) {
        Pending pending = Objects.requireNonNull(byCloud.get(request.offer().cloud()));
        pending.open = null;
        return pending;
    }

    private boolean isAskedFor(Task task) {
        return byCloud.values().stream()
                .anyMatch(pending -> pending.open != null
                        && pending.open.orders().stream()
                                .anyMatch(order -> order.task().id().equals(task.id())));
    }

    /**
     * Agents for some tasks of one label.
     *
     * @param launching how many agents the cloud may count as being on their way for the label
     */
    public record Request(Provisioning.Offer offer, List<Start> orders, int launching) {
        /**
         * The numbers of executors to ask for, until one brings an agent. Kubernetes takes those on their way off what it
         * is asked for, so the figure rises, but never by more than is wanted.
         */
        public IntStream workloads() {
            int wanted = orders.size();
            return IntStream.iterate(
                    wanted, workload -> workload < 2 * wanted + launching, workload -> workload + wanted);
        }
    }

    /** What is still to be put to one cloud. */
    private static final class Pending {
        private final Deque<Start> orders = new ArrayDeque<>();
        private int freeSlots;
        private @Nullable Request open;
        private boolean answerIsStale;
        private String retryLabel = "";
        private int retryPriority;
        private double headStartEnds = Double.NEGATIVE_INFINITY;

        boolean yieldsToRetry(Task task, Backoff backoff, double now) {
            return backoff.isRetrying(retryLabel)
                    && now + Task.TIME_TOLERANCE < headStartEnds
                    && task.spec().priority() > retryPriority;
        }
    }
}

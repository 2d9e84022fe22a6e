package io.jenkins.plugins.fairlane.engine.demand;

import io.jenkins.plugins.fairlane.engine.plan.Obstacle;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Verdict;
import io.jenkins.plugins.fairlane.engine.snapshot.Agent;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.LabelAgents;
import io.jenkins.plugins.fairlane.engine.snapshot.Provisioning;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * Follows the agents that clouds bring, and tells each pass of them. Nothing here needs to outlast a restart, since the
 * agents that it finds are claimed by the waiting tasks. Not thread-safe.
 */
public final class CloudAgents {
    /** The weight of the latest agent in a cloud's usual start-up time. */
    private static final double NEWEST = 0.2;

    private final Map<String, CloudAgent> agents = new LinkedHashMap<>();
    private final Map<String, Backoff> backoffs = new HashMap<>();
    private final Map<String, Double> startSeconds = new HashMap<>();
    private final Map<String, Set<String>> lines = new HashMap<>();
    private final Samples samples = new Samples();
    private boolean askedForPass;

    /**
     * A cloud has promised an agent, of one executor as every pod is.
     *
     * @param name any that no other agent has, if the real one is not known yet
     */
    public void ordered(String name, Provisioning.Offer offer, @Nullable String task, double now) {
        CloudAgent agent = new CloudAgent(offer.cloud(), offer.label(), CloudAgent.State.STARTING, now);
        Agent like = Objects.requireNonNullElse(samples.of(offer.label()), new Agent(name, Set.of(), 1, null, true));
        agent.task = task;
        agent.placeholder =
                new Agent(name, like.labels(), 1, like.maxLoad(), like.resources(), like.oneShot(), offer.cloud());
        agents.put(name, agent);
        backoff(offer.cloud()).ordered(offer.label(), now);
    }

    /** The real name of a promised agent has become known. */
    public void rename(String promised, String name) {
        CloudAgent agent = agents.remove(promised);
        if (agent != null) {
            Agent like = agent.placeholder;
            agent.placeholder = like == null ? null : like.copy(name, like.labels(), like.executors());
            agents.put(name, agent);
        }
    }

    /** The cloud has not kept its promise of this agent. */
    public void undelivered(String name, double now) {
        remove(name, false, now);
    }

    public @Nullable String cloudOf(String agent) {
        CloudAgent known = agents.get(agent);
        return known == null ? null : known.cloud;
    }

    /** In whole seconds, so that it seldom changes; 0 until an agent has connected. */
    public double startSeconds(String cloud) {
        return Math.rint(startSeconds.getOrDefault(cloud, 0.0));
    }

    /**
     * What stands in the fleet for the agents that do not exist yet.
     *
     * @param exists an agent that does has no placeholder from then on
     */
    public Set<Agent> placeholders(Predicate<String> exists) {
        Set<Agent> placeholders = new HashSet<>();
        agents.forEach((name, agent) -> {
            agent.placeholder = agent.placeholder == null || exists.test(name) ? null : agent.placeholder;
            if (agent.placeholder != null && agent.state == CloudAgent.State.STARTING) {
                placeholders.add(agent.placeholder);
            }
        });
        return placeholders;
    }

    /** The names of the agents that have been ordered and have yet to get a task, by the label that they are for. */
    public Map<String, List<String>> launchesByLabel() {
        Map<String, List<String>> names = new HashMap<>();
        agents.forEach((name, agent) -> {
            if (agent.label != null && agent.isLaunching()) {
                names.computeIfAbsent(agent.label, absent -> new ArrayList<>()).add(name);
            }
        });
        return names;
    }

    /** Learns from a snapshot, and adds to it what is known of its clouds. */
    public Snapshot observe(Snapshot snapshot) {
        Fleet fleet = snapshot.fleet();
        if (fleet.clouds().isEmpty() && agents.isEmpty()) {
            return snapshot;
        }
        double now = snapshot.now();
        for (Host host : fleet.hosts()) {
            if (host.cloud() != null && !agents.containsKey(host.name())) {
                CloudAgent.State state = host.oneShot() ? CloudAgent.State.STARTING : CloudAgent.State.IN_USE;
                agents.put(host.name(), new CloudAgent(host.cloud().name(), null, state, now));
            }
        }

        Map<String, Provisioning.Launch> launches = new HashMap<>();
        Set<String> leaving = new HashSet<>();
        agents.forEach((name, agent) -> {
            follow(
                    agent,
                    fleet.host(name),
                    snapshot.isOnline(name),
                    snapshot.running().executorsOn(name) > 0,
                    now);
            if (agent.isLaunching()) {
                launches.put(name, new Provisioning.Launch(agent.task, agent.ordered));
            } else if (agent.state == CloudAgent.State.LEAVING) {
                leaving.add(name);
            }
        });
        agents.entrySet()
                .removeIf(agent ->
                        agent.getValue().state == CloudAgent.State.LAPSED && fleet.host(agent.getKey()) == null);
        Set<String> waitedFor = snapshot.labelsWaitedFor();
        if (fleet.clouds().stream().anyMatch(host -> host.requireCloud().leftToJenkins())) {
            waitedFor.forEach(label -> sampleWhatJenkinsOrdered(fleet.agentsOf(label), now));
        }
        Map<Provisioning.Offer, Provisioning.Denial> denials = denials(snapshot, waitedFor, leaving);
        Set<Provisioning.Offer> failing = new HashSet<>();
        backoffs.forEach((cloud, backoff) ->
                backoff.failing().forEach(label -> failing.add(new Provisioning.Offer(cloud, label))));
        return snapshot.withProvisioning(
                new Provisioning(launches, leaving, denials, failing, samples.review(fleet, waitedFor::contains, now)));
    }

    /** Notes which task each agent is now meant for, and each cloud's line. Returns whether another pass is due. */
    public boolean adopt(Plan plan) {
        Map<String, List<String>> before = refusedInLine();
        // A retry that has been granted is ahead of the line in this plan, and may be far back in it otherwise.
        boolean linesHold = plan.orders().stream()
                .anyMatch(order -> backoff(order.host().requireCloud().name())
                        .wasRefused(order.task().label()));
        if (!linesHold) {
            lines.clear();
        }
        for (Verdict verdict : backoffs.isEmpty() && agents.isEmpty() ? List.<Verdict>of() : plan.verdicts()) {
            Task task = verdict.example();
            Cloud cloud = verdict.reason().cloud();
            if (verdict.obstacle() == Obstacle.STARTING) {
                Optional.ofNullable(agents.get(verdict.reason().agent())).ifPresent(agent -> agent.task = task.id());
            } else if (!linesHold && cloud != null) {
                lines.computeIfAbsent(cloud.name(), absent -> new LinkedHashSet<>())
                        .add(task.label());
            } else if (!linesHold && verdict.obstacle().dependsOnOrder()) {
                keepInLine(task.label());
            }
        }
        // Whose retry is due can itself change the line, which must not ask for passes without end.
        askedForPass = !askedForPass && !before.equals(refusedInLine());
        return askedForPass;
    }

    /** When the mere passing of time next changes what a pass is told. */
    public double nextChange(double now) {
        return DoubleStream.concat(
                        agents.values().stream().mapToDouble(CloudAgent::stateEndsAt),
                        backoffs.values().stream().mapToDouble(backoff -> backoff.nextChange(now)))
                .min()
                .orElse(Double.POSITIVE_INFINITY);
    }

    void remove(String name, boolean deleted, double now) {
        CloudAgent agent = agents.remove(name);
        if (agent != null) {
            if (agent.state == CloudAgent.State.STARTING) {
                failed(agent, deleted, now);
            }
            backoff(agent.cloud).roomFreed(agent.connected);
        }
    }

    Backoff backoff(String cloud) {
        return backoffs.computeIfAbsent(cloud, absent -> new Backoff());
    }

    /** How many of the cloud's agents a pass counts as gone that the cloud itself still counts. */
    int leaving(String cloud) {
        return count(cloud, agent -> agent.state == CloudAgent.State.LEAVING);
    }

    /** How many of the cloud's agents it may count as being on their way for the label. */
    int launching(Provisioning.Offer offer) {
        return count(
                offer.cloud(),
                agent -> agent.state != CloudAgent.State.READY
                        && (agent.label == null || agent.label.equals(offer.label())));
    }

    /** Nobody tells for which label Jenkins has ordered an agent, so the largest that matches stands for the next. */
    private void sampleWhatJenkinsOrdered(LabelAgents label, double now) {
        if (label.isLeftToJenkins()) {
            label.hosts().stream()
                    .filter(host -> host.cloud() != null)
                    .max(Comparator.comparingInt(Host::maxLoad))
                    .ifPresent(host -> samples.add(label.label(), host.agent(), now));
        }
    }

    /** A retry that is due and held back has not left the line. */
    private void keepInLine(String label) {
        backoffs.forEach((cloud, backoff) -> {
            if (backoff.wasRefused(label)) {
                lines.computeIfAbsent(cloud, absent -> new LinkedHashSet<>()).add(label);
            }
        });
    }

    /** The order in which labels are retried under a quota, which a pass knows only from the one before. */
    private Map<String, List<String>> refusedInLine() {
        Map<String, List<String>> refused = new HashMap<>();
        backoffs.forEach((cloud, backoff) -> refused.put(
                cloud,
                lines.getOrDefault(cloud, Set.of()).stream()
                        .filter(backoff::wasRefused)
                        .toList()));
        refused.values().removeIf(List::isEmpty);
        return refused;
    }

    private int count(String cloud, Predicate<CloudAgent> which) {
        return (int) agents.values().stream()
                .filter(agent -> agent.cloud.equals(cloud) && which.test(agent))
                .count();
    }

    private void follow(CloudAgent agent, @Nullable Host host, boolean online, boolean busy, double now) {
        boolean wasStarting = agent.state == CloudAgent.State.STARTING;
        agent.follow(host, online, busy, now);
        agent.connected |= online || busy;
        if (!wasStarting) {
            return;
        }
        if (agent.label != null && host != null && agent.placeholder == null) {
            samples.add(agent.label, host.agent(), now);
        }
        // One that is online when it is first seen tells nothing of the time that it took.
        if (agent.connected && (agent.label != null || now > agent.ordered)) {
            startSeconds.merge(agent.cloud, now - agent.ordered, (usual, latest) -> usual + NEWEST * (latest - usual));
        }
        if (agent.connected && agent.label != null) {
            backoff(agent.cloud).connected(agent.label, agent.ordered);
        } else if (agent.state != CloudAgent.State.STARTING) {
            failed(agent, host == null, now);
        }
    }

    private void failed(CloudAgent agent, boolean vanished, double now) {
        if (agent.label != null) {
            backoff(agent.cloud).failed(agent.label, agent.ordered, vanished, now);
        }
    }

    /** An agent of a label that is leaving is the room that the label lacked, so nobody else is stopped for it. */
    private Map<Provisioning.Offer, Provisioning.Denial> denials(
            Snapshot snapshot, Set<String> waitedFor, Set<String> leaving) {
        Map<Provisioning.Offer, Provisioning.Denial> denials = new HashMap<>();
        backoffs.forEach((cloud, backoff) -> backoff.denials(
                        lines.getOrDefault(cloud, Set.of()), waitedFor::contains, snapshot.now())
                .forEach((label, denial) -> {
                    boolean roomComing = denial.failures() == 0
                            && !leaving.isEmpty()
                            && waitedFor.contains(label)
                            && snapshot.fleet().agentsOf(label).hosts().stream()
                                    .anyMatch(host -> leaving.contains(host.name()));
                    if (!roomComing) {
                        denials.put(new Provisioning.Offer(cloud, label), denial);
                    }
                }));
        return denials;
    }

    /** For each label, the agent that a cloud last brought for it. Jenkins does not say what the next one will be like. */
    private static final class Samples {
        /** How long an agent that is gone stands for the next ones, since the cloud's template may have changed. */
        private static final double SECONDS = 3600;

        private final Map<String, Agent> byLabel = new HashMap<>();
        private final Map<String, Double> lastSeen = new HashMap<>();

        void add(String label, Agent agent, double now) {
            byLabel.put(label, agent);
            lastSeen.put(label, now);
        }

        @Nullable
        Agent of(String label) {
            return byLabel.get(label);
        }

        Map<String, Agent> review(Fleet fleet, Predicate<String> waitedFor, double now) {
            for (Map.Entry<String, Agent> sample : Map.copyOf(byLabel).entrySet()) {
                String label = sample.getKey();
                Host host = fleet.host(sample.getValue().name());
                if (host != null) {
                    add(label, host.agent(), now);
                } else if (!waitedFor.test(label) || now - lastSeen.get(label) > SECONDS) {
                    byLabel.remove(label);
                    lastSeen.remove(label);
                }
            }
            return Map.copyOf(byLabel);
        }
    }
}

package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.plan.HoldReason;
import io.jenkins.plugins.fairlane.engine.plan.Obstacle;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.Pool;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.engine.snapshot.Hold;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.LabelAgents;
import io.jenkins.plugins.fairlane.engine.snapshot.Limits;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the most telling reason why a task waits. */
public final class Diagnosis {
    private Diagnosis() {}

    /** For a task that is at a cap or fits nowhere. */
    public static Reason whyWaiting(Task task, Farm farm) {
        Reason cap = farm.capOn(task);
        Reason lack = cap == null || farm.shape(task).agents().isEmpty() ? whyNot(task, farm) : cap;
        return cap == null || lack.obstacle().hopeless() ? lack : cap;
    }

    /** For a task that fits nowhere, whatever its caps. */
    public static Reason whyNot(Task task, Farm farm) {
        Shape shape = farm.shape(task);
        Reason lack = shape.agents().isEmpty() ? null : farm.quotas().whyLacking(shape.wanted());
        if (lack != null) {
            return lack;
        }
        if (shape.constraints().only() != null) {
            return Reason.of(
                    Obstacle.ROOM,
                    "waits up to %s s for an agent labelled %s, which it prefers",
                    Keys.plain(task.spec().preferSeconds()),
                    String.valueOf(task.spec().prefer()));
        }
        return shape.dependsOnClouds() ? farm.cloudAccess().whyNot(task, shape) : shape.whyNot(task);
    }

    /** For a task that fits, while backfill keeps the room for a blocked one. */
    public static Reason heldBack(Task task, Task blocked, Farm farm) {
        Amounts wanted =
                task.resources().isEmpty() ? Amounts.NONE : farm.shape(blocked).wanted();
        return new Reason.HeldBack(blocked, farm.quotas().contested(task, wanted));
    }

    /** For a shape that would not fit even if every agent were empty. */
    static Reason ofNoAgents(Shape shape, Task task) {
        LabelAgents agents = shape.labelAgents();
        Predicate<Host> isLargeEnough = host -> Resources.isLargeEnough(host, task);
        Predicate<Host> isBooked = shape.constraints()::isBooked;
        Predicate<Host> isClosed = shape.constraints()::isClosed;
        if (agents.awaitsClouds()
                || agents.asleep().stream()
                        .anyMatch(isLargeEnough.and(isBooked.or(isClosed).negate()))) {
            return Reason.newAgent(task.label());
        }
        // A cloud that suits the shape has reasons of its own.
        List<Host> hosts = Stream.concat(
                        agents.hosts().stream(), agents.clouds().stream().filter(cloud -> !shape.suits(cloud)))
                .filter(host -> host.executors() > 0)
                .toList();
        if (hosts.isEmpty()) {
            return Reason.noAgent(task.label());
        }
        List<Host> largeEnough = hosts.stream().filter(isLargeEnough).toList();
        if (largeEnough.isEmpty()) {
            return ofTooSmall(hosts, task, Reason.labelled(task.label()));
        }
        if (largeEnough.stream().allMatch(isClosed)) {
            return notLent(largeEnough);
        }
        Predicate<Host> isOnHold = isBooked.and(host -> host.booking().hold() != null);
        if (largeEnough.stream().filter(isOnHold.negate()).anyMatch(shape::isRefusedOn)) {
            return Reason.REFUSED;
        }
        for (AgentState agent : shape.label().agents()) {
            if (agent.online()
                    && isLargeEnough.test(agent.host())
                    && shape.constraints().isKeptFrom(agent, task)) {
                return keptIdle(agent);
            }
        }
        return largeEnough.stream()
                .filter(isBooked)
                .findFirst()
                .map(Diagnosis::booked)
                .orElse(Reason.of(
                        Obstacle.OFFLINE,
                        "waits because every agent%s that could take it is offline",
                        Reason.labelled(task.label())));
    }

    /** For a blocked shape: what keeps it from the idle executors, if there are any. */
    static Reason ofBlocked(Shape shape, Task task) {
        String label = task.label();
        Reason reason = Reason.busy(label);
        for (AgentState agent : shape.label().agents()) {
            Host host = agent.host();
            if (agent.idleExecutors() < task.executors()
                    || host.isCloud()
                    || !agent.online()
                    || shape.isRefusedOn(host)
                    || !Resources.isEquipped(host, task)) {
                continue;
            }
            Limits own = shape.constraints().ownLimitsOn(agent);
            Resources used = agent.used(shape.nested());
            Resources.Shortage shortage = used.shortageFor(task, own, 0);
            if (agent.draining()) {
                reason = Reason.CLEAN_UP;
            } else if (shortage == Resources.Shortage.LOAD || agent.exceedsTotalLoad(shape)) {
                reason = Reason.of(
                        Obstacle.ROOM,
                        "waits for room: load %s would exceed maxLoad on every agent%s that has an idle executor",
                        task.load(),
                        Reason.labelled(label));

            } else if (shortage == Resources.Shortage.NAMED) {
                reason = Reason.of(
                        Obstacle.ROOM,
                        "waits for resource %s, which is in use on every agent%s that has it and an idle executor",
                        Objects.requireNonNull(used.lacking(task.resources(), own)),
                        Reason.labelled(label));
            } else {
                return ofAgentWithRoom(agent, shape, shortage);
            }
        }
        return reason;
    }

    /**
     * For a shape that would fit but for its cores or its memory.
     *
     * @param known 0 where nothing is known of the task */
    static Reason ofSize(Size known, Resources.Shortage shortage, String label) {
        boolean memory = shortage == Resources.Shortage.MEMORY;
        String what = memory ? "memory" : "CPUs";
        if (memory ? known.memoryMb() == 0 : known.cpus() == 0) {
            return Reason.of(
                    Obstacle.ROOM,
                    "waits for %s: too little is left on every agent%s that has an idle executor",
                    what,
                    Reason.labelled(label));
        }
        return Reason.of(
                Obstacle.ROOM,
                "waits for %s: it books %s, more than is left on any agent%s that has an idle executor",
                what,
                memory ? known.memoryMb() + " MB" : Keys.plain(known.cpus()),
                Reason.labelled(label));
    }

    private static Reason ofAgentWithRoom(AgentState agent, Shape shape, Resources.Shortage ownShortage) {

        if (shape.constraints().isClosed(agent.host())) {
            return Reason.of(
                    Obstacle.ROOM,
                    "waits because the idle executors are in pool %s, which is not lent to its team",
                    agent.host().pool().name());
        }
        if (shape.constraints().isBooked(agent.host())) {
            return booked(agent.host());
        }
        if (shape.rests(agent)) {
            return Reason.of(
                    Obstacle.ROOM,
                    "waits because the idle executors are on agents that rest after failing several jobs in a row");
        }
        if (agent.host().pool().owner() != null && ownShortage == Resources.Shortage.NONE) {
            return keptIdle(agent);
        }
        return Reason.of(
                Obstacle.ROOM,
                shape.example().spec().exclusive()
                        ? "waits for an agent to empty, because it is exclusive"
                        : "waits because the idle executors are on agents that another build has to itself");
    }

    private static Reason ofTooSmall(List<Host> hosts, Task task, String labelled) {
        String template = "can never fit: it needs %s, but no agent%s %s";
        int maxLoad = hosts.stream().mapToInt(Host::maxLoad).max().orElseThrow();
        if (maxLoad < task.load()) {
            return Reason.of(
                    Obstacle.HOPELESS, template, "load " + task.load(), labelled, "allows more than " + maxLoad);
        }
        return hosts.stream().anyMatch(host -> Resources.isLargeEnough(host.limits(), task, Amounts.NONE))
                ? Reason.of(Obstacle.HOPELESS, template, task.resources(), labelled, "that could take it has that much")
                : Reason.of(Obstacle.HOPELESS, template, task.executors() + " executors", labelled, "has that many");
    }

    private static Reason notLent(List<Host> hosts) {
        Optional<Pool> opening = hosts.stream()
                .map(Host::pool)
                .filter(pool -> pool.hours() != null)
                .findFirst();
        return opening.isPresent()
                ? Reason.of(
                        Obstacle.BOOKED,
                        "waits because pool %s is not lent to its team during its owner's hours",
                        opening.get().name())
                : Reason.of(
                        Obstacle.HOPELESS,
                        "can never start: pool %s is not lent to its team",
                        hosts.get(0).pool().name());
    }

    private static Reason booked(Host host) {
        Hold hold = host.booking().hold();
        if (hold != null) {
            return new HoldReason(hold, host.booking().hasBegun());
        }
        return Reason.of(
                Obstacle.BOOKED,
                host.booking().hasBegun()
                        ? "waits because agents that could take it are booked for maintenance"
                        : "waits because it is not expected to end before agents that could take it are booked for maintenance; the option estimate says how long it takes");
    }

    private static Reason keptIdle(AgentState agent) {
        return Reason.of(
                Obstacle.ROOM,
                "waits because the idle executors are kept free for team %s",
                String.valueOf(agent.host().pool().owner()));
    }
}

package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.plan.ResourceReason;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.LabelAgents;
import io.jenkins.plugins.fairlane.engine.snapshot.Limits;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the most telling reason why a shape fits nowhere. */
final class Diagnosis {
    private Diagnosis() {}

    /** For a shape that would not fit even if every agent were empty. */
    static Reason ofNoAgents(Shape shape) {
        LabelAgents agents = shape.label().labelAgents();
        Task task = shape.example();
        Predicate<Host> isLargeEnough = host -> Resources.isLargeEnough(host, task);
        Predicate<Host> isBooked = shape.constraints()::isBooked;
        if (agents.awaitsClouds() || agents.asleep().stream().anyMatch(isLargeEnough.and(isBooked.negate()))) {
            return new Reason.NewAgent(agents.label());
        }
        // A cloud that suits the shape has reasons of its own.
        List<Host> hosts = Stream.concat(
                        agents.hosts().stream(), agents.clouds().stream().filter(cloud -> !shape.suits(cloud)))
                .filter(host -> host.executors() > 0)
                .toList();
        if (hosts.isEmpty()) {
            return new Reason.NoAgent(agents.label());
        }
        List<Host> largeEnough = hosts.stream().filter(isLargeEnough).toList();
        if (largeEnough.isEmpty()) {
            return ofTooSmall(hosts, task, agents.label());
        }
        if (largeEnough.stream().anyMatch(shape::isRefusedOn)) {
            return new Reason.Refused();
        }
        for (AgentState agent : shape.label().agents()) {
            if (agent.online()
                    && isLargeEnough.test(agent.host())
                    && shape.constraints().isKeptFrom(agent, task)) {
                return new Reason.KeptIdle(String.valueOf(agent.host().pool().owner()));
            }
        }
        return largeEnough.stream()
                .filter(isBooked)
                .findFirst()
                .map(Diagnosis::booked)
                .orElse(new Reason.Offline(agents.label()));
    }

    /** For a blocked shape: what keeps it from the idle executors, if there are any. */
    static Reason ofBlocked(Shape shape) {
        Task task = shape.example();
        String label = shape.label().labelAgents().label();
        Reason reason = new Reason.Busy(label);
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
                reason = new Reason.CleanUp();
            } else if (shortage == Resources.Shortage.LOAD || agent.exceedsTotalLoad(shape)) {
                reason = new Reason.NoRoom(label, task.load());
            } else if (shortage == Resources.Shortage.NAMED) {
                reason = new ResourceReason.InUseOnAgents(
                        Objects.requireNonNull(used.lacking(task.resources(), own)), label);
            } else {
                return ofAgentWithRoom(agent, shape, shortage);
            }
        }
        return reason;
    }

    private static Reason ofAgentWithRoom(AgentState agent, Shape shape, Resources.Shortage ownShortage) {
        String owner = agent.host().pool().owner();
        if (shape.constraints().isBooked(agent.host())) {
            return booked(agent.host());
        }
        if (shape.rests(agent)) {
            return new Reason.Resting();
        }
        return owner != null && ownShortage == Resources.Shortage.NONE
                ? new Reason.KeptIdle(owner)
                : new Reason.NotAlone(shape.example().spec().exclusive());
    }

    private static Reason ofTooSmall(List<Host> hosts, Task task, String label) {
        int maxLoad = hosts.stream().mapToInt(Host::maxLoad).max().orElseThrow();
        if (maxLoad < task.load()) {
            return new Reason.TooHeavy(label, task.load(), maxLoad);
        }
        return hosts.stream().anyMatch(host -> Resources.isLargeEnough(host.limits(), task, Amounts.NONE))
                ? new ResourceReason.OnNoAgent(task.resources(), label)
                : new Reason.TooFewExecutors(label, task.executors());
    }

    private static Reason booked(Host host) {
        return new Reason.Booked(host.booking().hasBegun());
    }
}

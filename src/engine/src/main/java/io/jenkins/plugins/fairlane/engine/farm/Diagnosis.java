package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.LabelAgents;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;
import java.util.function.Predicate;

/** Finds the most telling reason why a shape fits nowhere. */
final class Diagnosis {
    private Diagnosis() {}

    /** For a shape that would not fit even if every agent were empty. */
    static Reason ofNoAgents(Shape shape) {
        LabelAgents agents = shape.label().labelAgents();
        Task task = shape.example();
        Predicate<Host> isLargeEnough = host -> Resources.isLargeEnough(host, task);
        List<Host> hosts =
                agents.hosts().stream().filter(host -> host.executors() > 0).toList();
        List<Host> largeEnough = hosts.stream().filter(isLargeEnough).toList();
        if (agents.awaitsClouds() || agents.asleep().stream().anyMatch(isLargeEnough)) {
            return new Reason.NewAgent(agents.label());
        }
        if (hosts.isEmpty()) {
            return new Reason.NoAgent(agents.label());
        }
        if (largeEnough.isEmpty()) {
            int maxLoad = hosts.stream().mapToInt(Host::maxLoad).max().orElseThrow();
            return maxLoad < task.load()
                    ? new Reason.TooHeavy(agents.label(), task.load(), maxLoad)
                    : new Reason.TooFewExecutors(agents.label(), task.executors());
        }
        return largeEnough.stream().anyMatch(shape::isRefusedOn)
                ? new Reason.Refused()
                : new Reason.Offline(agents.label());
    }

    /** For a blocked shape: what keeps it from the idle executors, if there are any. */
    static Reason ofBlocked(Shape shape) {
        Task task = shape.example();
        String label = shape.label().labelAgents().label();
        Reason reason = new Reason.Busy(label);
        for (AgentState agent : shape.label().agents()) {
            Resources.Shortage shortage = agent.shortageFor(shape);
            if (shortage == Resources.Shortage.EXECUTORS
                    || agent.host().isCloud()
                    || !agent.online()
                    || shape.isRefusedOn(agent.host())) {
                continue;
            }
            if (agent.draining()) {
                reason = new Reason.CleanUp();
            } else if (shortage == Resources.Shortage.LOAD) {
                reason = new Reason.NoRoom(label, task.load());
            } else {
                return shape.rests(agent)
                        ? new Reason.Resting()
                        : new Reason.NotAlone(task.spec().exclusive());
            }
        }
        return reason;
    }
}

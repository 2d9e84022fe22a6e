package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.LabelAgents;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.List;

/** Finds the most telling reason why a shape fits nowhere. */
final class Diagnosis {
    private Diagnosis() {}

    /** For a shape that would not fit even if every agent were empty. */
    static Reason ofNoAgents(Shape shape) {
        LabelAgents reach = shape.scope().labelAgents();
        Task task = shape.example();
        List<Host> hosts =
                reach.hosts().stream().filter(host -> host.executors() > 0).toList();
        List<Host> largeEnough = hosts.stream().filter(shape::isLargeEnough).toList();
        if (reach.inCloud() || reach.asleep().stream().anyMatch(shape::isLargeEnough)) {
            return new Reason.NewAgent(reach.label());
        }
        if (hosts.isEmpty()) {
            return new Reason.NoAgent(reach.label());
        }
        if (largeEnough.isEmpty()) {
            int maxLoad = hosts.stream().mapToInt(Host::maxLoad).max().orElseThrow();
            return maxLoad < task.load()
                    ? new Reason.TooHeavy(reach.label(), task.load(), maxLoad)
                    : new Reason.TooFewExecutors(reach.label(), task.executors());
        }
        return largeEnough.stream().anyMatch(shape::isRefusedOn)
                ? new Reason.Refused()
                : new Reason.Offline(reach.label());
    }

    /** For a blocked shape: what keeps it from the idle executors, if there are any. */
    static Reason ofBlocked(Shape shape) {
        Task task = shape.example();
        String label = shape.scope().labelAgents().label();
        Reason reason = new Reason.Busy(label);
        for (AgentState agent : shape.scope().agents()) {
            if (agent.idleExecutors() < task.executors() || !agent.online() || shape.isRefusedOn(agent.host())) {
                continue;
            }
            if (agent.draining()) {
                reason = new Reason.CleanUp();
            } else if (!agent.hasSpaceFor(shape)) {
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

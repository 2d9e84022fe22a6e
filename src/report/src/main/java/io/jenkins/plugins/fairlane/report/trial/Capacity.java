package io.jenkins.plugins.fairlane.report.trial;

import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.replay.Run;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioAgent;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import java.util.PriorityQueue;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Each agent counts in its own unit: load where it has a limit on load, else executors. */
public final class Capacity {
    private Capacity() {}

    public static double of(Schedule schedule) {
        Fleet fleet = schedule.fleet();
        return Stream.concat(fleet.hosts().stream(), fleet.clouds().stream())
                .mapToDouble(host -> of(host) == Policy.UNLIMITED ? peak(host, schedule) : mean(host, schedule))
                .sum();
    }

    public static int of(Host host) {
        return host.maxLoad() == Policy.UNLIMITED ? host.executors() : host.maxLoad();
    }

    /** A cloud without a limit counts as large as it ever was. */
    static int peak(Host cloud, Schedule schedule) {
        PriorityQueue<Double> ends = new PriorityQueue<>();
        for (Run run : schedule.runs()) {
            if (run.agent().equals(cloud.name())) {
                if (!ends.isEmpty() && ends.element() <= run.start()) {
                    ends.remove();
                }
                ends.add(run.end());
            }
        }
        return ends.size();
    }

    static int takenBy(Run run, Schedule schedule) {
        return hostOf(run, schedule).maxLoad() == Policy.UNLIMITED
                ? 1
                : run.task().load();
    }

    static Host hostOf(Run run, Schedule schedule) {
        return schedule.hostAt(run.agent(), run.start());
    }

    /** Over the whole schedule, if the agent changes. */
    private static double mean(Host host, Schedule schedule) {
        ScenarioAgent agent = schedule.agents().get(host.name());
        if (agent == null || agent.changes().isEmpty()) {
            return of(host);
        }
        double until =
                Math.max(1, schedule.runs().stream().mapToDouble(Run::end).max().orElse(0));
        double sum = 0;
        double since = 0;
        for (double time : DoubleStream.concat(
                        agent.changes().stream().mapToDouble(change -> Math.min(until, change.at())),
                        DoubleStream.of(until))
                .toArray()) {
            Host then = schedule.hostAt(host.name(), since);
            sum += then.executors() == 0 ? 0 : of(then) * (time - since);
            since = time;
        }
        return sum / until;
    }
}

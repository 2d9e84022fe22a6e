package io.jenkins.plugins.fairlane.simulator.trial;

import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.replay.Run;
import io.jenkins.plugins.fairlane.engine.replay.Schedule;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.stream.Stream;

/** Each agent counts in its own unit: load where it has a limit on load, else executors. */
public final class Capacity {
    private Capacity() {}

    public static double of(Schedule schedule) {
        Fleet fleet = schedule.fleet();
        return Stream.concat(fleet.hosts().stream(), fleet.clouds().stream())
                .mapToDouble(host -> of(host) == Policy.UNLIMITED ? peak(host, schedule) : of(host))
                .sum();
    }

    public static int of(Host host) {
        return host.maxLoad() == Policy.UNLIMITED ? host.executors() : host.maxLoad();
    }

    /** A cloud without a limit counts as large as it ever was. */
    private static int peak(Host cloud, Schedule schedule) {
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

    static int takenBy(Run run, Fleet fleet) {
        return hostOf(run, fleet).maxLoad() == Policy.UNLIMITED ? 1 : run.task().load();
    }

    static Host hostOf(Run run, Fleet fleet) {
        return Objects.requireNonNull(fleet.host(run.agent()));
    }
}

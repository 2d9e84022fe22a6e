package io.jenkins.plugins.fairlane.simulator.trial;

import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.replay.Run;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import java.util.Objects;

/** Each agent counts in its own unit: load where it has a limit on load, else executors. */
public final class Capacity {
    private Capacity() {}

    public static double of(Fleet fleet) {
        return fleet.hosts().stream().mapToDouble(Capacity::of).sum();
    }

    public static int of(Host host) {
        return host.maxLoad() == Policy.UNLIMITED ? host.executors() : host.maxLoad();
    }

    static int takenBy(Run run, Fleet fleet) {
        return hostOf(run, fleet).maxLoad() == Policy.UNLIMITED ? 1 : run.task().load();
    }

    static Host hostOf(Run run, Fleet fleet) {
        return Objects.requireNonNull(fleet.host(run.agent()));
    }
}

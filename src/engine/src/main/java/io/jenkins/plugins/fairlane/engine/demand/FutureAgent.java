package io.jenkins.plugins.fairlane.engine.demand;

import io.jenkins.plugins.fairlane.engine.farm.Fit;
import io.jenkins.plugins.fairlane.engine.farm.Occupant;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.List;

/** An agent that is not there yet, and the waiting tasks that it would take. */
final class FutureAgent {
    private final Host host;
    private final List<Occupant> occupants = new ArrayList<>();
    private int usedExecutors;

    FutureAgent(Host host) {
        this.host = host;
    }

    Host host() {
        return host;
    }

    int usedExecutors() {
        return usedExecutors;
    }

    boolean fits(Task task) {
        return usedExecutors < host.executors()
                && Fit.beside(occupants, host, task).fits();
    }

    void add(Task task) {
        occupants.add(new Occupant(new Running(task, host.name(), 0), false));
        usedExecutors += task.executors();
    }
}

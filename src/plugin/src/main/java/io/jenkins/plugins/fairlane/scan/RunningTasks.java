package io.jenkins.plugins.fairlane.scan;

import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The occupied executors as the engine sees them. It lasts for as long as {@link ExecutorScan} finds the same. */
@Restricted(NoExternalUse.class)
public final class RunningTasks {
    private final List<ExecutorScan.Occupied> occupied;
    private final Set<String> labels = new HashSet<>();
    private @Nullable Fleet fleet;
    private List<Running> running = List.of();

    private RunningTasks(List<ExecutorScan.Occupied> occupied) {
        this.occupied = occupied;
        occupied.forEach(held -> labels.add(held.state().label()));
    }

    public static RunningTasks of(List<ExecutorScan.Occupied> occupied, @Nullable RunningTasks earlier) {
        return earlier != null && earlier.occupied == occupied ? earlier : new RunningTasks(occupied);
    }

    public Set<String> labels() {
        return labels;
    }

    public List<Running> on(Fleet current) {
        if (fleet != current) {
            List<Running> all = new ArrayList<>(occupied.size());
            occupied.forEach(held -> all.add(held.running(current)));
            running = all;
            fleet = current;
        }
        return running;
    }
}

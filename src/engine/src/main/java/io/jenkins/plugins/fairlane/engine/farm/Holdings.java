package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What each build and each account holds across the farm. A pass that starts nothing seldom asks, so changes are counted late. */
final class Holdings {
    private final List<Change> uncounted;
    private final Map<String, Usage> builds = new HashMap<>();
    private final Shares shares;
    private final Usage nothing = new Usage();

    Holdings(Snapshot snapshot) {
        this.uncounted = new ArrayList<>(snapshot.running().size());
        this.shares = new Shares(snapshot.policy());
    }

    /** @param host null if it no longer exists */
    void count(Occupant occupant, @Nullable AgentState host, int sign) {
        uncounted.add(new Change(occupant, host, sign));
    }

    Usage ofBuild(Task task) {
        catchUp();
        return builds.getOrDefault(task.build().id(), nothing);
    }

    Shares shares() {
        catchUp();
        return shares;
    }

    private void catchUp() {
        if (!uncounted.isEmpty()) {
            for (Change change : uncounted) {
                Task task = change.occupant().task();
                builds.computeIfAbsent(task.build().id(), id -> new Usage())
                        .count(change.occupant(), change.host(), change.sign());
                shares.count(task, change.sign());
            }
            uncounted.clear();
        }
    }

    private record Change(Occupant occupant, @Nullable AgentState host, int sign) {}
}

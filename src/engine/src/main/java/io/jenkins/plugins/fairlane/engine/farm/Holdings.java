package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What each build and each account holds across the farm. A pass that starts nothing seldom asks, so all is counted late. */
final class Holdings {
    private final Farm farm;
    private final List<Change> uncounted = new ArrayList<>();
    private final Map<String, Usage> builds = new HashMap<>();
    private final Shares shares;
    private final Usage nothing = new Usage();
    private boolean hasRunning;

    Holdings(Farm farm) {
        this.farm = farm;
        this.shares = new Shares(farm.policy());
    }

    void count(Task task, AgentState agent, int sign) {
        uncounted.add(new Change(task, agent, sign));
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
        if (!hasRunning) {
            hasRunning = true;
            farm.snapshot().running().forEach(run -> add(run.task(), farm.agent(run.agent()), 1));
        }
        if (!uncounted.isEmpty()) {
            uncounted.forEach(change -> add(change.task(), change.agent(), change.sign()));
            uncounted.clear();
        }
    }

    /** @param agent null if it no longer exists; a task in a slot counts on the cloud */
    private void add(Task task, @Nullable AgentState agent, int sign) {
        AgentState host =
                agent != null && agent.host().isSlot() ? farm.cloud(agent.host().requireCloud()) : agent;
        builds.computeIfAbsent(task.build().id(), id -> new Usage()).count(task, host, sign);
        shares.count(task, sign);
    }

    private record Change(Task task, AgentState agent, int sign) {}
}

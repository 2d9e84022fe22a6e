package io.jenkins.plugins.fairlane.engine.snapshot;

import io.jenkins.plugins.fairlane.engine.policy.Policy;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Everything that a pass sees. Nobody may change its collections while it is in use.
 *
 * @param offline the agents that take no new tasks
 * @param samples by agent
 * @param refusals by task id, the agents on which something outside Fairlane has refused it
 * @param lockableTotals by resource, for those with a lockableLabel; empty where only the policy counts, as in a scenario
 */
public record Snapshot(
        double now,
        Phase phase,
        Fleet fleet,
        Set<String> offline,
        Map<String, AgentSample> samples,
        RunningTasks running,
        TaskQueue waiting,
        Map<String, Set<String>> refusals,
        Provisioning provisioning,
        Map<String, LockableTotal> lockableTotals) {

    public Policy policy() {
        return fleet.policy();
    }

    public boolean isOnline(String agent) {
        return fleet.host(agent) != null && !offline.contains(agent);
    }

    public LabelAgents agentsOf(Task task) {
        return fleet.agentsOf(task.label());
    }

    /** The agents on which something outside Fairlane has refused the task. */
    public Set<String> refusing(Task task) {
        return refusals.isEmpty() ? Set.of() : refusals.getOrDefault(task.id(), Set.of());
    }

    /** As far as it is known, those of the next agent that a cloud would bring for the task. */
    public Set<String> labelsBroughtBy(Host cloud, Task task) {
        Set<String> labels = cloud.labels();
        Agent sample = provisioning.samples().get(task.label());
        if (sample != null && cloud.requireCloud().name().equals(sample.cloud())) {
            labels.addAll(sample.labelsUnder(policy()));
            labels.remove(sample.name());
        }
        return labels;
    }

    public Set<String> labelsWaitedFor() {
        return waiting.groups().stream().map(group -> group.key().label()).collect(Collectors.toSet());
    }

    public Snapshot withWaiting(TaskQueue tasks) {
        return new Snapshot(
                now, phase, fleet, offline, samples, running, tasks, refusals, provisioning, lockableTotals);
    }

    public Snapshot withRefusals(Map<String, Set<String>> known) {
        return new Snapshot(now, phase, fleet, offline, samples, running, waiting, known, provisioning, lockableTotals);
    }

    public Snapshot withLockableTotals(Map<String, LockableTotal> totals) {
        return new Snapshot(now, phase, fleet, offline, samples, running, waiting, refusals, provisioning, totals);
    }

    public Snapshot withProvisioning(Provisioning current) {
        return new Snapshot(now, phase, fleet, offline, samples, running, waiting, refusals, current, lockableTotals);
    }
}

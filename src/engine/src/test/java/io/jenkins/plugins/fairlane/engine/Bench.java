package io.jenkins.plugins.fairlane.engine;

import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import io.jenkins.plugins.fairlane.engine.snapshot.Agent;
import io.jenkins.plugins.fairlane.engine.snapshot.AgentSample;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.LabelMatch;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.engine.snapshot.Provisioning;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.RunningTasks;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.TaskQueue;
import io.jenkins.plugins.fairlane.engine.snapshot.Timetable;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Two agents of one executor under a policy of preemption, for tests that report events by hand. */
public final class Bench {
    private final Policy policy = PolicyReader.read(Map.of("preemption", "priority", "preemptAfterSeconds", 0));
    private final Fleet fleet = fleetOf(
            policy,
            List.of(new Agent("a", Set.of("a"), 1, null, false), new Agent("b", Set.of("b"), 1, null, false)),
            Map.of("", new LabelMatch(List.of("a", "b"), List.of())));

    private final Tasks tasks = new Tasks(policy);

    public Host host(String name) {
        return Objects.requireNonNull(fleet.host(name));
    }

    public Task task(String job, String block, Map<String, ?> options) {
        return tasks.next(job, block, "", null, options);
    }

    public Task nestedIn(Task parent) {
        return tasks.next(parent.job(), "inner", "", parent.id(), Map.of());
    }

    public Snapshot snapshot(double now, Phase phase, List<Running> running, Task... waiting) {
        return snapshotOf(now, phase, fleet, Set.of(), Map.of(), running, List.of(waiting), Map.of());
    }

    /** Without clouds. */
    public static Fleet fleetOf(Policy policy, Collection<Agent> agents, Map<String, LabelMatch> labels) {
        return new Fleet(new Timetable(policy, Timetable.ANY_MONDAY, 0), agents, List.of(), labels);
    }

    /** For a first pass, on a farm whose clouds are doing nothing. */
    public static Snapshot snapshotOf(
            double now,
            Phase phase,
            Fleet fleet,
            Set<String> offline,
            Map<String, AgentSample> cpu,
            Collection<Running> running,
            List<Task> waiting,
            Map<String, Set<String>> refusals) {
        return new Snapshot(
                now,
                phase,
                fleet,
                offline,
                cpu,
                new RunningTasks(running),
                TaskQueue.of(waiting),
                refusals,
                Provisioning.NONE,
                Map.of());
    }
}

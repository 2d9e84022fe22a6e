package io.jenkins.plugins.fairlane.engine.pass;

import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.plan.Obstacle;
import io.jenkins.plugins.fairlane.engine.plan.PartlyEnforcedReason;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Preemption;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.plan.Start;
import io.jenkins.plugins.fairlane.engine.plan.Verdict;
import io.jenkins.plugins.fairlane.engine.policy.Mode;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.LabelAgents;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.RunningTasks;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Plans where pools differ in their mode. The plan has only enforced agents, and comes first; Jenkins may start whatever
 * it leaves waiting on the others. What runs there counts towards shares, caps and resources, but is never stopped.
 */
public final class Rollout {
    private final Snapshot snapshot;
    private final Gatekeeper gatekeeper;

    /** By label, its agents that are left to Jenkins and have an idle executor. */
    private final Map<String, List<Host>> idleOutside = new HashMap<>();

    private Rollout(Snapshot snapshot, Gatekeeper gatekeeper) {
        this.snapshot = snapshot;
        this.gatekeeper = gatekeeper;
    }

    /** What is to be carried out, with a verdict on every other task. Under one mode, that is the planner's own plan. */
    public static Plan plan(Snapshot snapshot, Memory memory, Gatekeeper gatekeeper, Planner planner) {
        return snapshot.policy().mixed()
                ? new Rollout(snapshot, gatekeeper).run(memory, planner)
                : planner.plan(snapshot, memory);
    }

    /** What a pass sees of the agents in one mode. The others' tasks stay in the queue, since blocks may wait for them. */
    public static Snapshot only(Mode mode, Snapshot whole) {
        Fleet fleet = whole.fleet();
        List<Running> running = whole.running().stream()
                .map(run -> {
                    Host host = fleet.host(run.agent());
                    return !run.stoppable() || host != null && host.mode() == mode
                            ? run
                            : new Running(run.task(), run.agent(), run.started(), false, run.idle());
                })
                .toList();
        return new Snapshot(
                whole.now(),
                whole.phase(),
                fleet.only(mode),
                whole.offline(),
                whole.samples(),
                new RunningTasks(running),
                whole.waiting(),
                whole.refusals(),
                whole.provisioning(),
                whole.lockableTotals());
    }

    private Plan run(Memory memory, Planner planner) {
        Snapshot enforced = only(Mode.ENFORCE, snapshot);
        Plan plan = planner.plan(enforced, memory);
        // Nobody is stopped, and no agent ordered, for a task that Jenkins is about to start by itself.
        if (Stream.concat(plan.orders().stream(), plan.preemptions().stream().map(Preemption::taker))
                .map(Start::task)
                .anyMatch(this::hasRoomOutside)) {
            plan = planner.plan(enforced.withRefusals(withoutThoseWithRoom(plan)), memory);
        }
        return plan.withVerdicts(plan.verdicts().stream().map(this::onWholeFarm).toList())
                .withTimedOut(plan.timedOut().stream()
                        .filter(wait -> snapshot.agentsOf(wait.task()).enforcedEverywhere())
                        .toList());
    }

    /** The refusals, with each waiting task that has room outside refused everywhere. */
    private Map<String, Set<String>> withoutThoseWithRoom(Plan plan) {
        Map<String, Set<String>> refusals = new HashMap<>(snapshot.refusals());
        Map<String, Set<String>> agentsByLabel = new HashMap<>();
        for (Verdict verdict : plan.verdicts()) {
            LabelAgents label = snapshot.agentsOf(verdict.example());
            for (Task task : label.enforcedAnywhere() ? verdict.tasks() : List.<Task>of()) {
                if (hasRoomOutside(task)) {
                    refusals.put(task.id(), agentsByLabel.computeIfAbsent(task.label(), any -> namesOf(label)));
                }
            }
        }
        return refusals;
    }

    private boolean hasRoomOutside(Task task) {
        return idleOutside.computeIfAbsent(task.label(), this::idleOutside).stream()
                .anyMatch(host -> idleOn(host) >= task.executors() && gatekeeper.accepts(task, host.name()));
    }

    private List<Host> idleOutside(String label) {
        return snapshot.fleet().agentsOf(label).hosts().stream()
                .filter(host -> !host.enforced()
                        && snapshot.isOnline(host.name())
                        && !snapshot.provisioning().leaving().contains(host.name())
                        && idleOn(host) > 0)
                .toList();
    }

    private int idleOn(Host host) {
        return host.executors() - snapshot.running().executorsOn(host.name());
    }

    /** The pass has seen only some of the tasks' agents, so its reason may be only half of the truth. */
    private Verdict onWholeFarm(Verdict verdict) {
        LabelAgents label = snapshot.agentsOf(verdict.example());
        Reason reason = verdict.reason();
        if (label.enforcedEverywhere() || label.hostsAndClouds().isEmpty()) {
            return verdict;
        }
        if (!label.enforcedAnywhere()) {
            return new Verdict(verdict.tasks(), Reason.LEFT_TO_JENKINS);
        }
        boolean holdsAsItIs = reason.obstacle() == Obstacle.EXECUTORS
                || reason.obstacle().hasRoomComing()
                || reason.cloud() != null && !reason.obstacle().hopeless();
        return holdsAsItIs ? verdict : new Verdict(verdict.tasks(), new PartlyEnforcedReason(reason));
    }

    private static Set<String> namesOf(LabelAgents label) {
        return label.hostsAndClouds().stream().map(Host::name).collect(Collectors.toSet());
    }
}

package io.jenkins.plugins.fairlane.engine.snapshot;

import io.jenkins.plugins.fairlane.engine.policy.Account;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.BranchKind;
import io.jenkins.plugins.fairlane.engine.policy.Placement;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.Priorities;
import io.jenkins.plugins.fairlane.engine.policy.Superseded;
import io.jenkins.plugins.fairlane.engine.policy.TaskSpec;
import io.jenkins.plugins.fairlane.engine.policy.Team;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * Work that needs an agent: a freestyle build, or one {@code node} block. It keeps its id when it runs again.
 *
 * @param sequence orders tasks that were submitted at the same time
 * @param block tells a job's blocks apart in its history; empty if it has only one
 * @param label a label of the fleet; empty for any agent
 * @param parent the task that holds an executor until this one ends
 * @param executors how many it needs on its agent; 1 for all but the tasks of a few plugins
 * @param preemptions how often it has been preempted
 */
public record Task(
        String id,
        long sequence,
        String job,
        String block,
        Build build,
        String label,
        double submitted,
        @Nullable String parent,
        int executors,
        TaskSpec spec,
        int preemptions,
        @Nullable Promotion promotion)
        implements Work {
    public static final Comparator<Task> BY_SUBMISSION = (one, other) -> {
        int order = Double.compare(one.submitted, other.submitted);
        order = order != 0 ? order : Long.compare(one.sequence, other.sequence);
        return order != 0 ? order : one.id.compareTo(other.id);
    };

    /** Keeps a period that has just run out from being missed by a rounding error. */
    public static final double TIME_TOLERANCE = 1e-6;

    public Task {
        // Every pass looks these up for every task, and shared texts compare at once.
        job = job.intern();
        block = block.intern();
        label = label.intern();
    }

    public Team team() {
        return spec.team();
    }

    public Account account() {
        return spec.account();
    }

    /** Whether both wait for the turns of one team, or of one folder there. */
    public boolean isTeammateOf(Task other) {
        return team().name().equals(other.team().name())
                && account().name().equals(other.account().name());
    }

    /** Whether it goes behind the builds that are still wanted, unless the blocks around it are in their way. */
    public boolean isSuperseded() {
        return build.superseded() && !build.holdsLock() && spec.superseded() != Superseded.KEEP;
    }

    public boolean isPullRequest() {
        return spec.branch() == BranchKind.PULL_REQUEST;
    }

    public int load() {
        return spec.load();
    }

    @Override
    public @Nullable Double estimate() {
        return spec.estimate();
    }

    public Amounts resources() {
        return spec.resources();
    }

    /** Whether it is ahead of every priority, and nothing may overtake it. */
    public boolean promoted() {
        return promotion != null && !promotion.withinTeam();
    }

    /** What Run next has added to its priority. */
    public int nice() {
        return promotion == null ? 0 : promotion.nice();
    }

    /** Unless a placement is named, a build's tasks gather only where maxLoad says how much the agent can carry. */
    public boolean gathersOn(Host host) {
        return spec.placement() == null ? host.maxLoad() != Policy.UNLIMITED : spec.placement() == Placement.DEEP;
    }

    /** Until then it waits for an agent that it prefers. */
    public double prefersUntil() {
        return submitted + spec.preferSeconds();
    }

    /** One that has given way has no limit, since that must not make it fail. */
    public double maxWaitSeconds() {
        return preemptions > 0 ? Double.POSITIVE_INFINITY : spec.maxWaitSeconds();
    }

    /** When it has waited as long as it may. */
    public double timesOutAt() {
        return submitted + maxWaitSeconds();
    }

    /** Its priority after waiting until then. A promoted task is ahead of every priority. */
    public int priorityAt(double time, Policy policy) {
        return aged(spec.priority(), time, policy);
    }

    /** The same, had it begun with this priority. */
    public int aged(int priority, double time, Policy policy) {
        if (promoted()) {
            return Priorities.BEST - 1;
        }
        return (int)
                Math.max(Priorities.BEST, Math.min(Priorities.WORST, priority + nice() - agingSteps(time, policy)));
    }

    /** When its priority may next improve; infinity if it never does. */
    public double nextAgingAfter(double time, Policy policy) {
        return policy.agingSeconds() == 0 || aged(spec.grantedPriority(), time, policy) <= Priorities.BEST
                ? Double.POSITIVE_INFINITY
                : submitted + (agingSteps(time, policy) + 1) * policy.agingSeconds();
    }

    /** The task as it returns to the queue after a preemption. */
    public Task afterPreemption() {
        return new Task(
                id, sequence, job, block, build, label, submitted, parent, executors, spec, preemptions + 1, promotion);
    }

    public Task submittedAt(double time, Build inBuild) {
        return new Task(
                id, sequence, job, block, inBuild, label, time, parent, executors, spec, preemptions, promotion);
    }

    public Task with(@Nullable Promotion other) {
        return new Task(id, sequence, job, block, build, label, submitted, parent, executors, spec, preemptions, other);
    }

    /** By how many priorities it has aged, were there no best one. */
    public double agingSteps(double time, Policy policy) {
        return policy.agingSeconds() == 0
                ? 0
                : Math.floor((Math.max(0, time - submitted) + TIME_TOLERANCE) / policy.agingSeconds());
    }
}

package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.policy.Priorities;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Promotion;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.TaskGroup;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The priority with which each waiting task counts in a pass. Only the start of an awaited task's sibling changes one. */
public final class TaskPriorities {
    private final Farm farm;
    private final Snapshot snapshot;
    private final ClaimedPriorities claims;
    private final Map<String, Integer> bestByAgent = new HashMap<>();
    private @Nullable List<Task> promotedWithinTeams;
    private @Nullable Map<Kind, Wanted> wanted;

    TaskPriorities(Farm farm) {
        this.farm = farm;
        this.snapshot = farm.snapshot();
        this.claims = new ClaimedPriorities(snapshot);
    }

    /** Whether the priority that the job gave itself does not count just now. */
    public boolean hasLapsed(Task task) {
        return claims.hasLapsed(task) && !farm.nesting().isAwaited(task);
    }

    public int unaged(Task task) {
        return hasLapsed(task) ? task.spec().grantedPriority() : task.spec().priority();
    }

    public int aged(Task task) {
        return task.aged(unaged(task), snapshot.now(), snapshot.policy());
    }

    /** An awaited task takes on that of the tasks which wait for the agents of the blocks around it. */
    public int inherited(Task task) {
        return leads(task) ? fromWaiting(task) : aged(task);
    }

    /** The first step of the order as one number, the least first. */
    public int level(Task task) {
        if (!leads(task)) {
            return 2 * aged(task) + 1;
        }
        return blocksHoldOthers(task) ? 2 * (aged(task) - Priorities.WORST - 1) : 2 * fromWaiting(task);
    }

    /**
     * The second step of the order: whether backfill has held another task back for it. It gives that up for a teammate's
     * promoted task, which would pass other teams if it took this place instead.
     */
    public boolean holdsOthers(Task task) {
        return farm.memory().backfill().of(task).holdsOthers()
                && promotedWithinTeams().stream().noneMatch(other -> givesWay(task, other));
    }

    public static boolean isOfAwaitedTasks(int level) {
        return level % 2 == 0;
    }

    /**
     * Whether an awaited task goes first among equals. One that needs a resource with a total waits its turn for that, unless
     * the blocks around it hold resources meanwhile.
     */
    public boolean leads(Task task) {
        return farm.nesting().isAwaited(task)
                && (farm.quotas().wantedBy(task).isEmpty()
                        || farm.nesting().around(task).stream().anyMatch(TaskPriorities::holdsResources));
    }

    /**
     * Whether backfill lets a task past this blocked one because it is awaited. It gives way only to a better priority, which
     * by inheritance never waits for its blocks.
     */
    public boolean passes(Task task, Task blocked) {
        return farm.nesting().isAwaited(task)
                && (!leads(task) || farm.nesting().isAwaited(blocked) || level(task) < level(blocked));
    }

    /** When this task's wait makes other teams' own priorities lapse; infinity if there are none. */
    public double starvesAt(Task task) {
        return claims.starvesAt(task);
    }

    /** It then goes ahead of every priority, as whoever passed it might come to wait for what its blocks hold. */
    private boolean blocksHoldOthers(Task task) {
        return farm.nesting().around(task).stream()
                .anyMatch(block -> holdsResources(block) || isFullOfWaitingBlocks(block.agent()));
    }

    private int fromWaiting(Task task) {
        int best = aged(task);
        for (Running block : farm.nesting().around(task)) {
            best = Math.min(best, bestByAgent.computeIfAbsent(block.agent(), this::bestWaitingFor));
        }
        return best;
    }

    private boolean givesWay(Task holder, Task promoted) {
        return Promotion.orderOf(promoted, true) < Promotion.orderOf(holder, true)
                && holder.isTeammateOf(promoted)
                && level(holder) == level(promoted)
                && !farm.memory().backfill().of(promoted).holdsOthers()
                && snapshot.agentsOf(holder).overlaps(snapshot.agentsOf(promoted))
                && farm.capOn(promoted) == null
                && !farm.shape(promoted).agents().isEmpty();
    }

    private List<Task> promotedWithinTeams() {
        if (promotedWithinTeams == null) {
            promotedWithinTeams = snapshot.waiting().groups().stream()
                    .map(TaskGroup::oldest)
                    .filter(task -> Promotion.isAskedFor(task) && !task.promoted())
                    .toList();
        }
        return promotedWithinTeams;
    }

    private int bestWaitingFor(String agent) {
        Host host = snapshot.fleet().host(agent);
        int best = Priorities.WORST;
        for (Wanted one : wanted().values()) {
            if (one.priority() < best
                    && host != null
                    && snapshot.agentsOf(one.example()).contains(host)
                    && Resources.isLargeEnough(host, one.example())) {
                best = one.priority();
            }
        }
        return best;
    }

    private Map<Kind, Wanted> wanted() {
        if (wanted == null) {
            wanted = new HashMap<>();
            for (TaskGroup group : snapshot.waiting().groups()) {
                Task task = group.oldest();
                wanted.merge(
                        new Kind(task.label(), Resources.Request.of(task)),
                        new Wanted(task, aged(task)),
                        (one, other) -> one.priority() <= other.priority() ? one : other);
            }
        }
        return wanted;
    }

    /** In a replay a cloud stands for its pods, each of which has one executor. */
    private boolean isFullOfWaitingBlocks(String agent) {
        Host host = snapshot.fleet().host(agent);
        return host == null || host.isCloud() || farm.nesting().waitingExecutorsOn(agent) >= host.executors();
    }

    private static boolean holdsResources(Running block) {
        return !block.task().resources().isEmpty();
    }

    private record Kind(String label, Resources.Request request) {}

    private record Wanted(Task example, int priority) {}
}

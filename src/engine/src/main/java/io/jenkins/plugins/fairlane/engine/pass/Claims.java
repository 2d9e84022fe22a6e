package io.jenkins.plugins.fairlane.engine.pass;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Occupant;
import io.jenkins.plugins.fairlane.engine.farm.Shape;
import io.jenkins.plugins.fairlane.engine.placement.Placer;
import io.jenkins.plugins.fairlane.engine.plan.CloudReason;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.engine.snapshot.Promotion;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Gives the agents that clouds are bringing to waiting tasks, before any other is ordered. A task with a claim counts
 * as running, towards shares, caps and the cloud's load. It still has its turn, in which it may start elsewhere.
 */
final class Claims {
    private final Farm farm;
    private final Placer placer;
    private final PlanDraft draft;
    private final Map<String, Claim> byTask = new HashMap<>();

    /** The one-executor agents whose own tasks have yet to choose. */
    private final Map<AgentState, Task> owners = new IdentityHashMap<>();

    private final Map<String, AgentState> owned = new HashMap<>();

    Claims(Farm farm, Placer placer, PlanDraft draft) {
        this.farm = farm;
        this.placer = placer;
        this.draft = draft;
    }

    /** @param excluded tasks that have room kept elsewhere */
    void run(Predicate<Task> excluded) {
        if (farm.snapshot().provisioning().launches().isEmpty()) {
            return;
        }
        List<Task> tasks = farm.snapshot().waiting().groups().stream()
                .filter(group -> !farm.label(group.key().label()).launches().isEmpty())
                .flatMap(group -> group.tasks().stream())
                .filter(task -> !draft.isPlaced(task) && !excluded.test(task))
                .sorted(Comparator.comparingInt(this::level)
                        .thenComparingLong(task -> Promotion.orderOf(task, false))
                        .thenComparing(Task.BY_SUBMISSION))
                .toList();
        noteOwners(tasks);
        for (Task task : tasks) {
            AgentState own = owned.remove(task.id());
            owners.remove(own);
            AgentState agent = farm.capOn(task) == null ? best(task, own) : null;
            if (agent != null) {
                Task displaced = owners.remove(agent);
                if (displaced != null) {
                    owned.remove(displaced.id());
                    Optional.ofNullable(own).ifPresent(inExchange -> own(displaced, inExchange));
                }
                take(task, agent);
            }
        }
    }

    /** The ids of those that have a claim. */
    Set<String> tasks() {
        return byTask.keySet();
    }

    boolean has(Task task) {
        return !byTask.isEmpty() && byTask.containsKey(task.id());
    }

    /** In place of an order, claims an agent that another task has given up in this pass. False if there is none. */
    boolean claimSpare(Task task) {
        AgentState spare = best(task, null);
        if (spare == null || spare.online()) {
            return false;
        }
        take(task, spare);
        return true;
    }

    Reason reason(Task task) {
        return Objects.requireNonNull(byTask.get(task.id())).reason();
    }

    /** The task starts elsewhere. Returns whether it had a claim. */
    boolean release(Task task) {
        Claim claim = byTask.remove(task.id());
        if (claim != null) {
            farm.giveUpRoom(claim.occupant(), claim.agent());
            if (!claim.reason().late()) {
                farm.releaseQuotas(claim.occupant());
            }
        }
        return claim != null;
    }

    private void noteOwners(List<Task> tasks) {
        Map<String, AgentState> meantFor = new HashMap<>();
        farm.snapshot().provisioning().launches().forEach((name, launch) -> {
            AgentState agent = farm.agent(name);
            if (agent != null && agent.launch() != null && agent.host().executors() == 1) {
                meantFor.put(launch.task(), agent);
            }
        });
        for (Task task : tasks) {
            AgentState agent = meantFor.get(task.id());
            if (agent != null) {
                own(task, agent);
            }
        }
    }

    private void own(Task task, AgentState agent) {
        owners.put(agent, task);
        owned.put(task.id(), agent);
    }

    /** One that is online, else its own, else the first. */
    private @Nullable AgentState best(Task task, @Nullable AgentState own) {
        AgentState best = null;
        for (AgentState agent : farm.label(task.label()).launches()) {
            boolean better = best == null || agent.online() || agent == own;
            if (better && agent.idleExecutors() > 0 && mayTake(task, agent, own) && fits(task, agent)) {
                if (agent.online()) {
                    return agent;
                }
                best = agent;
            }
        }
        return best;
    }

    /** Another task's agent goes to a better priority, or in exchange, so that tasks start in order whichever comes first. */
    private boolean mayTake(Task task, AgentState agent, @Nullable AgentState own) {
        Task owner = owners.get(agent);
        if (owner == null) {
            return true;
        }
        boolean exchange =
                own != null && agent.online() && !own.online() && owner.label().equals(task.label());
        return task.load() <= owner.load() && (exchange || own == null && level(task) < level(owner));
    }

    private boolean fits(Task task, AgentState agent) {
        Shape shape = farm.shape(task);
        return agent.online() ? shape.fits(task, agent) : shape.hasRoom(task, agent);
    }

    private void take(Task task, AgentState agent) {
        if (agent.online()) {
            draft.start(placer.place(task, agent, List.of()));
            return;
        }
        Cloud cloud = Objects.requireNonNull(agent.host().cloud());
        double lateAt = Objects.requireNonNull(agent.launch()).lateAt(cloud);
        boolean late = farm.now() + Task.TIME_TOLERANCE >= lateAt;
        Occupant occupant = placer.keepRoom(task, agent);
        if (late) {
            farm.releaseQuotas(occupant);
        }
        draft.passAgainAt(lateAt);
        byTask.put(task.id(), new Claim(occupant, agent, new CloudReason.Starting(cloud, agent.name(), late)));
    }

    private int level(Task task) {
        return farm.priorities().level(task);
    }

    private record Claim(Occupant occupant, AgentState agent, CloudReason.Starting reason) {}
}

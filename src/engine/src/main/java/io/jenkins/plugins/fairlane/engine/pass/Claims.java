package io.jenkins.plugins.fairlane.engine.pass;

import io.jenkins.plugins.fairlane.engine.farm.AgentState;
import io.jenkins.plugins.fairlane.engine.farm.Farm;
import io.jenkins.plugins.fairlane.engine.farm.Shape;
import io.jenkins.plugins.fairlane.engine.placement.Placer;
import io.jenkins.plugins.fairlane.engine.plan.CloudReason;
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
import org.jspecify.annotations.Nullable;

/**
 * Gives the agents that clouds are bringing to waiting tasks, before any other is ordered. A task with a claim counts
 * as running, towards shares, caps and the cloud's load.
 */
final class Claims {
    private final Farm farm;
    private final Placer placer;
    private final PlanDraft draft;

    /** The one-executor agents whose own tasks have yet to choose. */
    private final Map<AgentState, Task> owners = new IdentityHashMap<>();

    private final Map<String, AgentState> owned = new HashMap<>();

    Claims(Farm farm, Placer placer, PlanDraft draft) {
        this.farm = farm;
        this.placer = placer;
        this.draft = draft;
    }

    void run() {
        if (farm.snapshot().provisioning().launches().isEmpty()) {
            return;
        }
        List<Task> tasks = farm.waiting().groups().stream()
                .filter(group -> !farm.label(group.key().label()).launches().isEmpty())
                .flatMap(group -> group.tasks().stream())
                .filter(task -> !draft.isPlaced(task) && !placer.keepsRoomFor(task))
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

    /** In place of an order, claims an agent that another task has given up in this pass. False if there is none. */
    boolean claimSpare(Task task) {
        AgentState spare = best(task, null);
        if (spare == null || spare.online()) {
            return false;
        }
        take(task, spare);
        return true;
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
        return (agent.online() ? shape.fits(task, agent) : shape.hasRoom(task, agent))
                && farm.deadlocks().allows(task, agent);
    }

    private void take(Task task, AgentState agent) {
        if (agent.online()) {
            draft.start(placer.place(task, agent, List.of()));
            return;
        }
        Cloud cloud = agent.host().requireCloud();
        double lateAt = Objects.requireNonNull(agent.launch()).lateAt(cloud);
        draft.passAgainAt(lateAt);
        placer.keepRoom(task, agent, CloudReason.starting(cloud, agent.name(), !farm.isAhead(lateAt)));
    }

    private int level(Task task) {
        return farm.priorities().level(task);
    }
}

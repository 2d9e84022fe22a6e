package io.jenkins.plugins.fairlane.engine.demand;

import io.jenkins.plugins.fairlane.engine.farm.Resources;
import io.jenkins.plugins.fairlane.engine.pass.Gatekeeper;
import io.jenkins.plugins.fairlane.engine.plan.Obstacle;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.plan.Verdict;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.LabelAgents;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Chooses the on-demand agents to connect. Jenkins connects none while it sees an idle executor for every task. */
public final class Wakeups {
    private final Snapshot snapshot;
    private final List<Sleeper> sleepers;
    private final Gatekeeper gatekeeper;
    private final List<FutureAgent> futureAgents = new ArrayList<>();
    private final Set<String> woken = new LinkedHashSet<>();

    /** @param coming the agents that are on their way already */
    public Wakeups(Snapshot snapshot, List<Sleeper> sleepers, List<Host> coming, Gatekeeper gatekeeper) {
        this.snapshot = snapshot;
        this.gatekeeper = gatekeeper;
        // An agent that cannot connect must not be the only one ever tried.
        this.sleepers = sleepers.stream()
                .sorted(Comparator.comparingDouble(Sleeper::lastTried))
                .toList();
        coming.forEach(host -> futureAgents.add(new FutureAgent(host)));
    }

    /**
     * The names of the agents to connect for what the plan leaves waiting. To be asked once.
     *
     * @param parked the ids of the tasks that {@link Parking} hides
     */
    public Set<String> choose(Plan plan, Set<String> parked) {
        if (!snapshot.policy().enforcedAnywhere() || snapshot.phase() == Phase.RESUMING) {
            return Set.of();
        }
        int[] idle = QueueCosts.idleExecutors(snapshot, plan);
        plan.verdicts().stream()
                .filter(verdict -> verdict.obstacle() != Obstacle.PAUSED
                        && !verdict.obstacle().hasRoomComing())
                .filter(verdict -> agentsOf(verdict).enforcedAnywhere()
                        && !agentsOf(verdict).asleep().isEmpty())
                .flatMap(Verdict::forEachTask)
                .filter(one -> !parked.contains(one.example().id()))
                .collect(Collectors.groupingBy(this::agentsOf, LinkedHashMap::new, Collectors.toList()))
                .forEach((label, waiting) -> serve(label, waiting, idle));
        return woken;
    }

    private LabelAgents agentsOf(Verdict verdict) {
        return snapshot.agentsOf(verdict.example());
    }

    private void serve(LabelAgents label, List<Verdict> waiting, int[] idle) {
        Predicate<Task> suits = task -> label.asleep().stream()
                .anyMatch(host ->
                        Resources.isLargeEnough(host, task) && host.pool().isOpenTo(task.team()));
        int keptIdle = label.hosts().stream()
                .filter(host -> snapshot.isOnline(host.name()))
                .mapToInt(host -> Math.max(0, idle[host.index()]))
                .sum();
        for (Verdict one : waiting) {
            Task blocked = one.reason().heldFor();
            // Once the blocked task has its new agent, those behind it get the executors that were kept for it.
            if (keptIdle > 0 && blocked != null && blocked.label().equals(label.label()) && suits.test(blocked)) {
                keptIdle -= one.example().executors();
            } else if (suits.test(one.example())) {
                place(one.example(), label);
            }
        }
    }

    private void place(Task task, LabelAgents label) {
        Predicate<FutureAgent> takes =
                agent -> label.contains(agent.host) && agent.fits(task) && gatekeeper.accepts(task, agent.host.name());
        futureAgents.stream()
                .filter(takes)
                .findFirst()
                .or(() -> wake(task, takes))
                .ifPresent(agent -> agent.add(task));
    }

    private Optional<FutureAgent> wake(Task task, Predicate<FutureAgent> takes) {
        for (Sleeper sleeper : sleepers) {
            FutureAgent agent = new FutureAgent(sleeper.host());
            if (!woken.contains(sleeper.host().name())
                    && snapshot.now() - task.submitted() >= sleeper.delaySeconds()
                    && takes.test(agent)) {
                woken.add(sleeper.host().name());
                futureAgents.add(agent);
                return Optional.of(agent);
            }
        }
        return Optional.empty();
    }

    /**
     * An agent that can be connected.
     *
     * @param delaySeconds how long a task must have waited for that
     * @param lastTried when it was last told to connect, on any clock
     */
    public record Sleeper(Host host, double delaySeconds, double lastTried) {}

    /** An agent that is not there yet, and the waiting tasks that it would take. */
    private static final class FutureAgent {
        private final Host host;
        private final Resources used = new Resources();
        private final Map<String, Integer> tasksByBuild = new HashMap<>();

        FutureAgent(Host host) {
            this.host = host;
        }

        boolean fits(Task task) {
            int ofOwnBuild = tasksByBuild.getOrDefault(task.build().id(), 0);
            return host.pool().isOpenTo(task.team())
                    && used.shortageFor(task, host.limits(), ofOwnBuild) == Resources.Shortage.NONE;
        }

        void add(Task task) {
            used.count(task, 1);
            tasksByBuild.merge(task.build().id(), 1, Integer::sum);
        }
    }
}

package io.jenkins.plugins.fairlane.engine.demand;

import io.jenkins.plugins.fairlane.engine.farm.Resources;
import io.jenkins.plugins.fairlane.engine.pass.Gatekeeper;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.LabelAgents;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Chooses the on-demand agents to connect. Jenkins connects none while it sees an idle executor for every task. */
public final class Wakeups {
    private final Backlog backlog;
    private final List<Sleeper> sleepers;
    private final Gatekeeper gatekeeper;
    private final List<FutureAgent> futureAgents = new ArrayList<>();
    private final Set<String> woken = new LinkedHashSet<>();

    private Wakeups(Backlog backlog, List<Sleeper> sleepers, Gatekeeper gatekeeper) {
        this.backlog = backlog;
        this.gatekeeper = gatekeeper;
        // An agent that cannot connect must not be the only one ever tried.
        this.sleepers = sleepers.stream()
                .sorted(Comparator.comparingDouble(Sleeper::lastTried))
                .toList();
    }

    /**
     * The names of the agents to connect.
     *
     * @param coming the agents that are on their way already
     */
    public static Set<String> of(Backlog backlog, List<Sleeper> sleepers, List<Host> coming, Gatekeeper gatekeeper) {
        Wakeups wakeups = new Wakeups(backlog, sleepers, gatekeeper);
        coming.forEach(host -> wakeups.futureAgents.add(new FutureAgent(host)));
        backlog.labels().forEach(wakeups::serve);
        return Collections.unmodifiableSet(wakeups.woken);
    }

    private void serve(String label) {
        LabelAgents agents = backlog.snapshot().fleet().agentsOf(label);
        if (agents.asleep().isEmpty()) {
            return;
        }
        Predicate<Task> suits = task -> agents.asleep().stream().anyMatch(host -> Resources.isLargeEnough(host, task));
        for (Task task : backlog.wantingAgents(label, suits)) {
            Predicate<FutureAgent> takes = agent -> agents.contains(agent.host())
                    && agent.fits(task)
                    && gatekeeper.accepts(task, agent.host().name());
            futureAgents.stream()
                    .filter(takes)
                    .findFirst()
                    .or(() -> wake(task, takes))
                    .ifPresent(agent -> agent.add(task));
        }
    }

    private Optional<FutureAgent> wake(Task task, Predicate<FutureAgent> takes) {
        for (Sleeper sleeper : sleepers) {
            FutureAgent agent = new FutureAgent(sleeper.host());
            if (!woken.contains(sleeper.host().name())
                    && backlog.snapshot().now() - task.submitted() >= sleeper.delaySeconds()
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
}

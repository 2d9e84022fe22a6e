package io.jenkins.plugins.fairlane.engine.farm;

import io.jenkins.plugins.fairlane.engine.history.Needs;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.engine.policy.Sizing;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What each task books, from what it states, what its block has needed, and what it is seen to use. */
public record TaskSizes(Farm farm) {
    /** Under pack, a task of which nothing is known books one of so many parts of its agent. */
    private static final int PARTS_UNDER_PACK = 4;

    /** A task that uses no CPU this long after it should have ended is waiting for something, perhaps for one that it holds back. */
    private static final double LAPSES_AFTER_SECONDS = 600;

    public Needs needsOf(Task task) {
        return farm.memory().jobs().sizes().needsOf(task);
    }

    /** When the next booking lapses that may keep a task waiting, unless its own task uses CPU by then. */
    public double nextLapse() {
        double next = Double.POSITIVE_INFINITY;
        for (AgentState agent : onWantedMachines()) {
            for (Occupant occupant : agent.occupants()) {
                next = earlierLapse(occupant.run(), agent, next);
            }
        }
        return next;
    }

    /** Where no executor is idle or can be freed, tasks of all sizes wait alike. */
    boolean matterFor(LabelState label) {
        return label.labelAgents().isSized()
                && (farm.policy().preemptsAnywhere()
                        || !farm.memory().nominations().isEmpty()
                        || !label.labelAgents().clouds().isEmpty()
                        || label.agents().stream().anyMatch(agent -> agent.online() && agent.idleExecutors() > 0));
    }

    /** What a task books there if nothing is known of it. */
    static Size guessOn(Host host, int executorsOfMachine) {
        return host.limits()
                .size()
                .dividedBy(host.pool().sizing() == Sizing.PACK ? PARTS_UNDER_PACK : Math.max(1, executorsOfMachine));
    }

    /** @param agent null if it no longer exists */
    Booked bookedBy(Running run, @Nullable AgentState agent) {
        Task task = run.task();
        if (agent != null && agent.host().booksRequests()) {
            return new Booked(farm.snapshot().agentsOf(task).requestsOf(task), 0, 0, true);
        }
        MachineState machine = agent == null ? null : agent.machine();
        if (machine == null) {
            return Booked.NOTHING;
        }
        Size seen = agent.sample().tasks().get(task.id());
        Size used = seen == null ? Size.NONE : seen;
        if (hasLapsed(run, used)) {
            return new Booked(used, used.memoryMb(), 0, !used.isNextToNothing());
        }
        Needs needs = needsOf(task);
        Size size = needs.orElse(agent.guess());
        boolean learned = needs.size().memoryMb() > 0 && task.spec().size().memoryMb() == 0;
        return new Booked(
                size.memoryMb() < used.memoryMb() ? new Size(size.cpus(), used.memoryMb()) : size,
                used.memoryMb(),
                learned || seen == null ? 0 : Math.max(0, size.memoryMb() - used.memoryMb()),
                true);
    }

    private Set<AgentState> onWantedMachines() {
        Set<AgentState> agents = new HashSet<>();
        for (LabelState label : farm.labels()) {
            for (Host host : matterFor(label) ? label.labelAgents().hosts() : List.<Host>of()) {
                farm.fleet().onMachineOf(host).forEach(sharing -> agents.add(farm.agent(sharing)));
            }
        }
        return agents;
    }

    private double earlierLapse(Running run, AgentState agent, double next) {
        if (run.started() + LAPSES_AFTER_SECONDS >= next
                || agent.machine() == null
                || !agent.sample()
                        .tasks()
                        .getOrDefault(run.task().id(), Size.NONE)
                        .usesNoCpu()) {
            return next;
        }
        double own = lapsesAt(run);
        return farm.isAhead(own) ? Math.min(own, next) : next;
    }

    private boolean hasLapsed(Running run, Size used) {
        return !farm.isAhead(run.started() + LAPSES_AFTER_SECONDS) && used.usesNoCpu() && !farm.isAhead(lapsesAt(run));
    }

    /** What is stated never lapses, since its use may not be seen. */
    private double lapsesAt(Running run) {
        return run.task().spec().size().isNone()
                ? run.started()
                        + Objects.requireNonNullElse(farm.memory().jobs().estimate(run.task()), 0.0)
                        + LAPSES_AFTER_SECONDS
                : Double.POSITIVE_INFINITY;
    }
}

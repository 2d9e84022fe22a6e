package io.jenkins.plugins.fairlane.engine.replay;

import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioAgent;
import io.jenkins.plugins.fairlane.engine.snapshot.AgentSample;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Machine;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The cores and the memory of a replay's agents. While tasks use more cores than their machine has, all of them slow in
 * proportion. While they hold more memory, the largest is killed.
 */
final class ReplayedMachines {
    private final EventQueue events;
    private final Consumer<TaskProgress> kill;
    private final Consumer<TaskProgress> paceChanged;
    private final Map<String, Use> byMachine = new HashMap<>();
    private final Map<String, AgentSample> samples;

    /** @param paceChanged is told of a task whose work will now be done at another time */
    ReplayedMachines(
            Map<String, AgentSample> first,
            EventQueue events,
            Consumer<TaskProgress> kill,
            Consumer<TaskProgress> paceChanged) {
        this.samples = new HashMap<>(first);
        this.events = events;
        this.kill = kill;
        this.paceChanged = paceChanged;
    }

    /** What the scheduler sees of the running tasks. */
    Map<String, AgentSample> samples() {
        return samples;
    }

    /** The task has begun there. On an agent that fails everything, it uses nothing. */
    void add(TaskProgress progress, Host host, @Nullable ScenarioAgent agent) {
        Machine machine = host.agent().machine();
        if (progress.script.used().isNone() || agent != null && agent.failsAfter() != null) {
            return;
        }
        Use use = byMachine.computeIfAbsent(
                machine == null ? "agent " + host.name() : "machine " + machine.id(), absent -> new Use());
        use.size = machine == null ? host.size() : machine.size().orElse(host.size());
        use.overcommit = agent == null ? 1 : agent.overcommit();
        use.tasks.add(progress);
        progress.machine = use;
        update(progress);
        if (use.isOutOfMemory()) {
            // Not before all that start at this instant have started.
            events.add(events.now(), EventQueue.Kind.END, progress.runIndex, () -> killOn(use));
        }
    }

    /** The task has done its own work, and keeps its memory. */
    void update(TaskProgress progress) {
        Use use = progress.machine;
        if (use != null) {
            see(progress, new Size(cpusOf(progress), progress.script.used().memoryMb()));
            setPace(use);
        }
    }

    /** The task is about to end. Returns whether it used anything. */
    boolean remove(TaskProgress progress) {
        Use use = progress.machine;
        if (use != null) {
            see(progress, null);
            use.tasks.remove(progress);
            progress.machine = null;
            setPace(use);
        }
        return use != null;
    }

    private void killOn(Use use) {
        while (use.isOutOfMemory()) {
            kill.accept(Collections.max(
                    use.tasks,
                    Comparator.comparingInt(
                                    (TaskProgress task) -> task.script.used().memoryMb())
                            .thenComparingInt(task -> task.runIndex)));
        }
    }

    private void setPace(Use use) {
        double cpus = use.tasks.stream().mapToDouble(ReplayedMachines::cpusOf).sum();
        double pace = use.size.cpus() > 0 && cpus > use.size.cpus() ? use.size.cpus() / cpus : 1;
        for (TaskProgress task : use.tasks) {
            if (Double.compare(task.pace, pace) != 0 && !task.workDone) {
                task.workEnds = events.now() + (task.workEnds - events.now()) * task.pace / pace;
                task.pace = pace;
                paceChanged.accept(task);
            }
        }
    }

    /** @param used null once it has ended */
    private void see(TaskProgress progress, @Nullable Size used) {
        String agent = Objects.requireNonNull(progress.running).agent();
        AgentSample before = samples.getOrDefault(agent, AgentSample.NONE);
        Map<String, Size> tasks = new HashMap<>(before.tasks());
        tasks.compute(progress.task.id(), (id, former) -> used);
        samples.put(agent, new AgentSample(before.taken(), before.idleCpus(), -1, tasks));
    }

    private static double cpusOf(TaskProgress task) {
        return task.workDone ? 0 : task.script.used().cpus();
    }

    /** One machine, with the tasks of which it is known what they use. */
    static final class Use {
        private final List<TaskProgress> tasks = new ArrayList<>();
        private Size size = Size.NONE;
        private double overcommit = 1;

        private boolean isOutOfMemory() {
            return size.memoryMb() > 0
                    && tasks.stream()
                                    .mapToLong(task -> task.script.used().memoryMb())
                                    .sum()
                            > overcommit * size.memoryMb();
        }
    }
}

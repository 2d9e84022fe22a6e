package io.jenkins.plugins.fairlane.report.record;

import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.engine.snapshot.Machine;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * What a record's runs used, fitted to a replay's model of cores and memory. That model holds a run's mean CPUs and its peak
 * memory throughout, so on the bare figures it would slow runs a second time, and kill some whose peaks never met.
 */
final class RecordedUse {
    /** A replay brings slightly other runs together, whose peaks would not have met either. */
    private static final double MARGIN = 1.1;

    private final RecordedAgents agents;
    private final ToDoubleFunction<RecordedRun> workDone;
    private final Map<List<String>, Block> blocks = new HashMap<>();
    private final Map<Machine, RecordedMachine> machines = new HashMap<>();

    /** By the machines' memory, since a replay need not choose the same of like agents. */
    private final Map<Integer, Long> unharmedMb = new HashMap<>();

    /** @param workDone when a run that started had done its own work */
    RecordedUse(Collection<RecordedRun> runs, RecordedAgents agents, ToDoubleFunction<RecordedRun> workDone) {
        this.agents = agents;
        this.workDone = workDone;
        for (RecordedRun run : runs) {
            Size used = run.details().used();
            if (used != null && run.outcome() == Outcome.DONE) {
                blocks.merge(blockOf(run), new Block(1, used.cpus(), used.memoryMb(), used.memoryMb()), Block::plus);
            }
        }
        for (RecordedRun run : runs) {
            Machine machine = agents.machineOf(run);
            Size used = of(run);
            if (machine != null && !used.isNone()) {
                machines.computeIfAbsent(machine, first -> new RecordedMachine(first.size()))
                        .add(run, used, workDone.applyAsDouble(run), run.outcome() == Outcome.KILLED);
            }
        }
        machines.forEach((machine, own) -> {
            own.sumUp();
            unharmedMb.merge(machine.size().memoryMb(), own.mostUnharmedMb(), Math::max);
        });
    }

    /** A run without figures uses what its block does on average. One that was killed had not shown all that it needs. */
    Size of(RecordedRun run) {
        Size used = run.details().used();
        Block block = blocks.get(blockOf(run));
        if (block == null) {
            return used == null ? Size.NONE : used;
        }
        Size own = used != null ? used : run.neverStarted() || agents.machineOf(run) != null ? block.mean() : Size.NONE;
        return run.outcome() == Outcome.KILLED ? own.max(Size.of(0, block.mostMb())) : own;
    }

    /** The part of its time that a replay adds by itself, if the run has the same neighbours there. */
    double slowedSeconds(RecordedRun run) {
        RecordedMachine machine = machineOf(run);
        return machine == null ? 0 : machine.slowedBetween(run.started(), workDone.applyAsDouble(run));
    }

    /** Whether it was killed, and a replay would kill beside the same neighbours but not without them. */
    boolean wasCrowdedOut(RecordedRun run) {
        Machine machine = run.outcome() == Outcome.KILLED ? agents.machineOf(run) : null;
        RecordedMachine own = machine == null ? null : machineOf(run);
        if (own == null || machine.size().memoryMb() == 0) {
            return false;
        }
        double limit = machine.size().memoryMb() * overcommit(machine.size());
        return of(run).memoryMb() <= limit && own.mostMemoryMbDuring(run) > limit;
    }

    /** A machine of that size holds any sum of peaks that one like it has really held. */
    double overcommit(Size size) {
        long mostMb = unharmedMb.getOrDefault(size.memoryMb(), 0L);
        return size.memoryMb() == 0 || mostMb <= size.memoryMb()
                ? 1
                : Math.ceil(1000 * MARGIN * mostMb / size.memoryMb()) / 1000;
    }

    boolean isOvercommitted() {
        return machines.keySet().stream().anyMatch(machine -> overcommit(machine.size()) > 1);
    }

    private @Nullable RecordedMachine machineOf(RecordedRun run) {
        return machines.isEmpty() || of(run).isNone() ? null : machines.get(agents.machineOf(run));
    }

    private static List<String> blockOf(RecordedRun run) {
        return List.of(run.job(), run.block());
    }

    /** The sums of its measured runs that succeeded, and their largest peak. */
    private record Block(int runs, double cpus, long memoryMb, int mostMb) {
        Block plus(Block other) {
            return new Block(
                    runs + other.runs, cpus + other.cpus, memoryMb + other.memoryMb, Math.max(mostMb, other.mostMb));
        }

        Size mean() {
            return Size.of(Math.rint(1000 * cpus / runs) / 1000, (int) (memoryMb / runs));
        }
    }
}

package io.jenkins.plugins.fairlane.benchmark;

import io.jenkins.plugins.fairlane.engine.history.JobHistory;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.plan.BackfillResult;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.plan.Reservation;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.BuildFacts;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.engine.policy.TaskRequest;
import io.jenkins.plugins.fairlane.engine.policy.TaskSpec;
import io.jenkins.plugins.fairlane.engine.snapshot.Build;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.lang.ref.Reference;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A memory at every cap, with 10,000 jobs, 1,000 agents and 10,000 blocked tasks. */
final class FullMemory {
    private static final int JOBS = 10_000;
    private static final int AGENTS = 1_000;
    private static final int BLOCKED_TASKS = 10_000;
    private static final int TEAMS = 101;

    /** More than a block keeps. */
    private static final int RUNS_PER_BLOCK = 12;

    private FullMemory() {}

    /** The heap in use with the memory, less that without it, each after a full collection. */
    static double retainedMegabytes() {
        AtomicReference<@Nullable Memory> held = new AtomicReference<>(fill());
        long with = heapInUse();
        held.set(null);
        long without = heapInUse();
        Reference.reachabilityFence(held);
        return (with - without) / 1e6;
    }

    private static long heapInUse() {
        MemoryMXBean heap = ManagementFactory.getMemoryMXBean();
        long least = Long.MAX_VALUE;
        // A collector may leave some garbage in place in all but every fourth full collection.
        for (int collection = 0; collection < 4; collection++) {
            heap.gc();
            least = Math.min(least, heap.getHeapMemoryUsage().getUsed());
        }
        return least;
    }

    /** Every task brings fresh copies of its names, as it does in Jenkins. */
    private static Memory fill() {
        Memory memory = new Memory();
        Fleet fleet = BusyFarm.fleet(PolicyReader.defaults(), AGENTS, Size.NONE);
        SplittableRandom random = new SplittableRandom(1);
        for (int run = 0; run < RUNS_PER_BLOCK * JobHistory.MOST_BLOCKS; run++) {
            Host host = fleet.hosts().get(random.nextInt(AGENTS));
            double end = run / 100.0;
            Running running = new Running(task(run, fleet.policy()), host.name(), end - random.nextInt(30, 900));
            memory.ended(running, host, Outcome.DONE, end);
            memory.measured(running, new Size(2, 1000), Outcome.DONE);
        }
        List<Reservation> reservations = IntStream.range(0, BLOCKED_TASKS)
                .mapToObj(number -> new Reservation(
                        task(number, fleet.policy()),
                        List.of(fleet.hosts().get(number % AGENTS).name()),
                        Amounts.NONE,
                        number))
                .toList();
        memory.backfill().adopt(new BackfillResult(reservations, Set.of(), Map.of()));
        return memory;
    }

    private static Task task(int number, Policy policy) {
        int jobNumber = number % JOBS;
        String job = "department-" + jobNumber % TEAMS + "/some-service-" + jobNumber + "/main";
        String block = "Test stage " + number % JobHistory.MOST_BLOCKS / JOBS;
        TaskRequest request = new TaskRequest(Options.NONE, Options.NONE, Options.NONE, BuildFacts.NONE, null);
        TaskSpec spec = TaskSpec.of(policy, job, request, policy.topLevel());
        return new Task("task-" + number, number, job, block, new Build(job, 0, 0), "", 0, null, 1, spec, 0, null);
    }
}

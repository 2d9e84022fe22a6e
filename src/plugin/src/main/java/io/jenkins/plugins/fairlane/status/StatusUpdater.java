package io.jenkins.plugins.fairlane.status;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.init.Terminator;
import hudson.util.DaemonThreadFactory;
import hudson.util.NamingThreadFactory;
import io.jenkins.plugins.fairlane.controller.Background;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.queue.PassReport;
import io.jenkins.plugins.fairlane.queue.ScheduleListener;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Makes a board of the latest pass, on one thread that rests for most of the time however busy the queue is. */
@Extension
@Restricted(NoExternalUse.class)
public final class StatusUpdater implements ScheduleListener {
    private static final Duration SHORTEST_REST = Duration.ofSeconds(1);
    private static final Duration LONGEST_REST = Duration.ofMinutes(1);
    /** It rests this many times the CPU time that it has used. */
    private static final int REST_PER_WORK = 19;

    private final ScheduledExecutorService worker = Executors.newSingleThreadScheduledExecutor(
            new NamingThreadFactory(new DaemonThreadFactory(), "Fairlane forecast"));
    private final AtomicBoolean due = new AtomicBoolean();
    private final WaitingLog log = new WaitingLog();
    private volatile long restsUntilNanos = System.nanoTime();
    private volatile @Nullable QueueStatus latest;

    public static StatusUpdater get() {
        return ExtensionList.lookupSingleton(StatusUpdater.class);
    }

    @Terminator
    public static void stop() {
        get().worker.shutdownNow();
    }

    /** Null before the first pass, and while the mode is off. It waits for nothing. */
    public @Nullable QueueStatus latest() {
        return Scheduler.get().report() == null ? null : latest;
    }

    @Override
    public void passed(PassReport report) {
        if (!worker.isShutdown() && due.compareAndSet(false, true)) {
            worker.schedule(this::work, restsUntilNanos - System.nanoTime(), TimeUnit.NANOSECONDS);
        }
    }

    @Override
    public void switchedOff() {
        latest = null;
    }

    /** Brings the board up to date on the calling thread. */
    public synchronized void refresh() {
        Scheduler scheduler = Scheduler.get();
        // No pass runs meanwhile, so that the report and the memory go together.
        Optional<Map.Entry<PassReport, Memory>> state = scheduler.withMemory(
                memory -> Optional.ofNullable(scheduler.report()).map(report -> Map.entry(report, memory.copy())));
        QueueStatus board = state.map(both -> QueueStatus.of(both.getKey(), both.getValue()))
                .orElse(null);
        latest = board;
        if (board != null && board.policy().enforced()) {
            log.tell(board);
        }
    }

    private void work() {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long cpuBefore = threads.getCurrentThreadCpuTime();
        PassReport seen = Scheduler.get().report();
        try {
            Background.asSystem(this::refresh);
        } catch (RuntimeException failure) {
            Problems.get().warn("board", "Fairlane could not update its page; scheduling is not affected: " + failure);
        } finally {

            long worked = threads.getCurrentThreadCpuTime() - cpuBefore;
            long rest = Math.max(SHORTEST_REST.toNanos(), REST_PER_WORK * worked);
            restsUntilNanos = System.nanoTime() + Math.min(rest, LONGEST_REST.toNanos());
            due.set(false);
        }
        PassReport newest = Scheduler.get().report();
        if (newest != null && newest != seen) {
            passed(newest);
        }
    }
}

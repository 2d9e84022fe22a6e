package io.jenkins.plugins.fairlane.status;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.init.Terminator;
import hudson.util.DaemonThreadFactory;
import hudson.util.NamingThreadFactory;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.queue.PassReport;
import io.jenkins.plugins.fairlane.queue.ScheduleListener;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Works out the status of the latest pass, on one thread that rests for most of the time however busy the queue is. */
@Extension
@Restricted(NoExternalUse.class)
public final class StatusUpdater implements ScheduleListener {
    private static final Duration SHORTEST_REST = Duration.ofSeconds(1);
    private static final Duration LONGEST_REST = Duration.ofMinutes(1);
    /** It rests this many times the CPU time that it has used. */
    private static final int REST_PER_WORK = 19;

    private final ExecutorService worker =
            Executors.newSingleThreadExecutor(new NamingThreadFactory(new DaemonThreadFactory(), "Fairlane forecast"));
    private final AtomicBoolean due = new AtomicBoolean();
    private final WaitingLog log = new WaitingLog();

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

    /** The same, but empty unless Fairlane's order is the real one somewhere. */
    public Optional<QueueStatus> enforced() {
        return Optional.ofNullable(latest()).filter(status -> status.policy().enforcedAnywhere());
    }

    @Override
    public void passed(PassReport report) {
        if (!worker.isShutdown() && due.compareAndSet(false, true)) {
            worker.execute(this::work);
        }
    }

    @Override
    public void switchedOff() {
        latest = null;
    }

    /** Brings the status up to date on the calling thread. */
    public synchronized void refresh() {
        Scheduler.Frozen frozen = Scheduler.get().freeze();
        PassReport report = frozen.report();
        QueueStatus status = report == null
                ? null
                : QueueStatus.of(report, Memory.restore(frozen.memory().get()));
        latest = status;
        if (status != null) {
            OpenWaits.get().follow(status);
            LabelWaits.get().follow(status);
        }
        if (status != null && status.policy().enforcedAnywhere()) {
            log.tell(status);
        }
    }

    /** A pass that comes meanwhile has its turn after the rest. */
    private void work() {
        due.set(false);
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long cpuBefore = threads.getCurrentThreadCpuTime();
        Hook.STATUS.run(this::refresh);
        long rest = Math.max(SHORTEST_REST.toNanos(), REST_PER_WORK * (threads.getCurrentThreadCpuTime() - cpuBefore));
        try {
            TimeUnit.NANOSECONDS.sleep(Math.min(rest, LONGEST_REST.toNanos()));
        } catch (InterruptedException shutdown) {
            Thread.currentThread().interrupt();
        }
    }
}

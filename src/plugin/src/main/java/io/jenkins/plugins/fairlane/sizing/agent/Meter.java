package io.jenkins.plugins.fairlane.sizing.agent;

import hudson.remoting.Channel;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Scans an agent's processes between the controller's calls, while it has tasks. It pauses in proportion to what a scan
 * has cost, so a busy machine gets fewer scans and no more load.
 */
final class Meter {
    static final String THREAD = "Fairlane meter";

    private static final double SHARE_FOR_SCANS = 0.004;
    private static final double SHARE_FOR_FORKS = 0.002;
    private static final double SHORTEST_PAUSE = 0.2;

    /** The script around a {@code sh} step lives for three seconds at least, and must be seen. */
    private static final double LONGEST_PAUSE = 2.5;

    /** Without a call for so many seconds, the controller is gone. */
    private static final double LEASE = 120;

    /** By connection. Nothing else on an agent outlives a call. */
    private static final Map<String, Meter> METERS = new ConcurrentHashMap<>();

    private static final ScheduledThreadPoolExecutor TIMER = newTimer();

    private final String connection;
    private final SystemFiles files = new SystemFiles("");
    private final LinuxMachine machine = new LinuxMachine(files);
    private @Nullable ProcessTable table;
    private long sequence = -1;
    private double asked;
    private double meanCost;
    private double nextSharing = Double.NEGATIVE_INFINITY;

    private Meter(String connection) {
        this.connection = connection;
    }

    static Meter of(String connection) {
        Meter meter = METERS.computeIfAbsent(connection, Meter::new);
        meter.renew();
        return meter;
    }

    /** Ends the scans for that connection. */
    static void close(String connection) {
        METERS.remove(connection);
    }

    private synchronized void renew() {
        if (sequence < 0) {
            sequence = 0;
            TIMER.schedule(this::expire, (long) LEASE, TimeUnit.SECONDS);
            closeWith(Channel.current(), connection);
        }
        asked = now();
    }

    /** @param channel null on the controller's own node */
    private static void closeWith(@Nullable Channel channel, String connection) {
        if (channel != null) {
            channel.addListener(new Channel.Listener() {
                @Override
                public void onClosed(Channel closed, @Nullable IOException cause) {
                    close(connection);
                }
            });
        }
    }

    private synchronized void expire() {
        if (now() - asked >= LEASE) {
            METERS.remove(connection, this);
        } else if (METERS.get(connection) == this) {
            TIMER.schedule(this::expire, (long) LEASE, TimeUnit.SECONDS);
        }
    }

    /** @param number of the call, since calls can overtake each other */
    synchronized Reading read(long number, Set<String> marks, @Nullable String ending, double idleCpus) {
        Reading.OfMachine size = machine.read();
        if (size != null && number > sequence) {
            sequence = number;
            follow(marks);
        }
        Map<String, Reading.OfTask> tasks = new HashMap<>();
        if (table != null) {
            if (ending != null) {
                table.scan(now());
            }
            table.tasks().forEach((mark, task) -> tasks.put(mark, task.read(mark.equals(ending))));
        }
        return new Reading(idleCpus, size, tasks);
    }

    private void follow(Set<String> marks) {
        if (marks.isEmpty()) {
            table = null;
            return;
        }
        if (table == null) {
            ProcessTable fresh =
                    new ProcessTable(files, (int) ProcessHandle.current().pid(), machine::kills);
            table = fresh;
            TIMER.schedule(() -> scan(fresh), 0, TimeUnit.SECONDS);
        }
        table.follow(marks, now());
    }

    private synchronized void scan(ProcessTable own) {
        if (own != table || METERS.get(connection) != this) {
            return;
        }
        double before = cpuSeconds();
        try {
            own.scan(now());
            double scanned = cpuSeconds();
            // A first scan loads classes and reads every process, which says little of the next.
            meanCost += (Math.min(scanned - before, 2 * meanCost + SHORTEST_PAUSE * SHARE_FOR_SCANS) - meanCost) / 4;
            if (now() >= nextSharing && own.readSharing(now())) {
                nextSharing = now() + (cpuSeconds() - scanned) / SHARE_FOR_FORKS;
            }
        } finally {
            double pause = Math.max(SHORTEST_PAUSE, Math.min(LONGEST_PAUSE, meanCost / SHARE_FOR_SCANS));
            TIMER.schedule(() -> scan(own), (long) (1000 * pause), TimeUnit.MILLISECONDS);
        }
    }

    private static double now() {
        return System.nanoTime() / 1e9;
    }

    /** This thread's, or else the time that has passed. */
    private static double cpuSeconds() {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long nanos = threads.isCurrentThreadCpuTimeSupported() ? threads.getCurrentThreadCpuTime() : -1;
        return nanos < 0 ? now() : nanos / 1e9;
    }

    private static ScheduledThreadPoolExecutor newTimer() {
        ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1, work -> {
            Thread thread = new Thread(work, THREAD);
            thread.setDaemon(true);
            return thread;
        });
        timer.setKeepAliveTime(1, TimeUnit.MINUTES);
        timer.allowCoreThreadTimeOut(true);
        return timer;
    }
}

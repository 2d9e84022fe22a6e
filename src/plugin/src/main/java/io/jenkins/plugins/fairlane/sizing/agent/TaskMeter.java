package io.jenkins.plugins.fairlane.sizing.agent;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Adds up one task's processes. Times are in seconds, and memory is in kB. */
final class TaskMeter {
    /** Mapped files are page cache, but so is the code that a task runs, and it needs that. */
    private static final long MOST_CODE = 64 * 1024;

    /** Those of the scan that is under way, or of the last. */
    final List<LinuxProcess> processes = new ArrayList<>();

    boolean lostProcess;

    private final double began;
    private final Series series = new Series();
    private Map<LinuxProcess, Long> memoryOf = Map.of();
    private long memory;
    private long peak;
    private double ended;
    private double cpuSeconds;
    private double scanned;
    private double latestCpus;
    private double reported;
    private double reportedCpuSeconds;
    private double reportedCpus;

    TaskMeter(double now) {
        began = now;
        scanned = now;
        reported = now;
    }

    /** CPU time that none of its living processes accounts for. */
    void addEnded(double seconds) {
        ended += seconds;
    }

    /** Between the last two scans. */
    double latestCpus() {
        return latestCpus;
    }

    boolean isBetweenSteps() {
        return peak > 0 && processes.isEmpty();
    }

    /** Ends a scan. */
    void addUp(Map<Integer, LinuxProcess> byPid, double now) {
        double total = ended;
        for (LinuxProcess process : processes) {
            process.catchUp();
            total += process.ticks() / LinuxProcess.TICKS_PER_SECOND;
            process.readMemory();
        }
        long highest = addUpMemory(byPid);
        peak = Math.max(peak, highest);
        double gained = Math.max(0, total - cpuSeconds);
        series.add(now - began, megabytes(highest), gained);
        latestCpus = now > scanned ? gained / (now - scanned) : latestCpus;
        cpuSeconds += gained;
        scanned = now;
    }

    /** Returns the most that it is known to have had since the scan before. */
    private long addUpMemory(Map<Integer, LinuxProcess> byPid) {
        Map<LinuxProcess, Long> current = new HashMap<>();
        long sum = 0;
        long shared = 0;
        long code = 0;
        for (LinuxProcess process : processes) {
            LinuxProcess parent = byPid.get(process.parent());
            long own = process.ownMemory(parent != null && parent.task == this ? parent : null);
            current.put(process, own);
            sum += own;
            shared = Math.max(shared, process.sharedMemory());
            code = Math.max(code, Math.min(MOST_CODE, process.mappedFiles()));
        }
        long sumBefore = memoryOf.values().stream().mapToLong(Long::longValue).sum();
        long highest = sum;
        for (LinuxProcess process : processes) {
            // Only what the others had both before and after is sure to have been there during a spike.
            long others = Math.min(sum - current.get(process), sumBefore - memoryOf.getOrDefault(process, 0L));
            highest = Math.max(highest, others + current.get(process) + process.spike());
        }
        memoryOf = current;
        memory = sum + shared + code;
        return highest + shared + code;
    }

    Reading.OfTask read(boolean withSeries) {
        // Ticks are too coarse for less.
        if (scanned - reported >= 1) {
            reportedCpus = (cpuSeconds - reportedCpuSeconds) / (scanned - reported);
            reportedCpuSeconds = cpuSeconds;
            reported = scanned;
        }
        return new Reading.OfTask(
                scanned - began,
                cpuSeconds,
                reportedCpus,
                megabytes(memory),
                megabytes(peak),
                lostProcess,
                withSeries ? series.points() : List.of());
    }

    private static int megabytes(long kilobytes) {
        return (int) ((kilobytes + 1023) / 1024);
    }
}

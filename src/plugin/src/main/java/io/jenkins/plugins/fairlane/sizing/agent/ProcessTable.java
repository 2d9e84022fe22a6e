package io.jenkins.plugins.fairlane.sizing.agent;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Follows the machine's processes from scan to scan, and knows the task of each: its parent's, or else its mark's. */
final class ProcessTable {
    /** Processes of no task only matter as other victims of a kill, so they take turns. */
    private static final int OTHERS_PER_SCAN = 8;

    /** Until it has started its program, a process has its parent's environment. */
    private static final double SECONDS_TO_START = 1;

    /** A fork with less is not worth looking into. In kB. */
    private static final long LARGE_FORK = 8 * 1024;

    private final SystemFiles files;
    private final LongSupplier killCount;
    private final Reapers reapers;
    private final Kills kills = new Kills();
    private final Map<String, TaskMeter> tasks = new HashMap<>();

    /** Parents come before their children, and are read first, so that a child's time never shows in both. */
    private final Map<Integer, LinuxProcess> byPid = new LinkedHashMap<>();

    private boolean newTasks;
    private int nextOther;
    private double scanned = Double.NaN;

    /** @param agent the pid of the process that starts tasks' steps */
    ProcessTable(SystemFiles files, int agent, LongSupplier killCount) {
        this.files = files;
        this.killCount = killCount;
        this.reapers = new Reapers(files, agent);
    }

    /** By their marks. */
    Map<String, TaskMeter> tasks() {
        return tasks;
    }

    /** Measures these tasks from now on, and no others. */
    void follow(Set<String> marks, double now) {
        if (tasks.keySet().retainAll(marks)) {
            byPid.values().stream()
                    .filter(process -> process.task != null && !tasks.containsValue(process.task))
                    .forEach(process -> process.task = null);
        }
        for (String mark : marks) {
            newTasks |= tasks.putIfAbsent(mark, new TaskMeter(now)) == null;
        }
    }

    void scan(double now) {
        reapers.refresh();
        Set<Integer> listed = files.pids();
        Map<Integer, LinuxProcess> gone = refresh(listed);
        byPid.keySet().removeAll(gone.keySet());
        gone.values().forEach(process -> bury(process, gone));
        listed.removeAll(byPid.keySet());
        listed.stream()
                .sorted()
                .map(pid -> new LinuxProcess(files, pid, now))
                .filter(LinuxProcess::refresh)
                .sorted(Comparator.comparingLong(LinuxProcess::started))
                .forEachOrdered(process -> byPid.put(process.pid, process));
        tasks.values().forEach(task -> task.processes.clear());
        byPid.values().forEach(process -> assign(process, now));
        newTasks = false;
        reapers.shareOut(tasks.values(), Double.isNaN(scanned) ? 0 : now - scanned);
        kills.blame(killCount.getAsLong(), tasks.values());
        tasks.values().forEach(task -> task.addUp(byPid, now));
        scanned = now;
    }

    /** Looks into the large fork that has waited longest for it, which is slow. Returns whether there was any. */
    boolean readSharing(double now) {
        LinuxProcess next = byPid.values().stream()
                .filter(process -> process.task != null && process.isFork() && process.anonymous() >= LARGE_FORK)
                // Most forks start a program at once.
                .filter(process -> process.firstSeen < scanned && taskOf(process.parent()) == process.task)
                .min(Comparator.comparingDouble(process -> process.sharingRead))
                .orElse(null);
        if (next != null) {
            next.readSharing(now);
        }
        return next != null;
    }

    /** Returns those that are gone. */
    private Map<Integer, LinuxProcess> refresh(Set<Integer> listed) {
        Map<Integer, LinuxProcess> gone = new HashMap<>();
        int others = 0;
        for (LinuxProcess process : byPid.values()) {
            boolean due = process.task != null || !process.identified;
            if (!due && !process.isKernelThread()) {
                due = others >= nextOther && others < nextOther + OTHERS_PER_SCAN;
                others++;
            }
            if (!listed.contains(process.pid) || due && !process.refresh()) {
                gone.put(process.pid, process);
                kills.lost(process, process.pages());
            } else if (due) {
                kills.lost(process, process.lostPages());
            }
        }
        nextOther = nextOther + OTHERS_PER_SCAN < others ? nextOther + OTHERS_PER_SCAN : 0;
        return gone;
    }

    /** Its time goes to its nearest ancestor that is left. */
    private void bury(LinuxProcess ended, Map<Integer, LinuxProcess> gone) {
        int pid = ended.parent();
        for (int steps = 0; gone.containsKey(pid) && steps < gone.size(); steps++) {
            pid = gone.get(pid).parent();
        }
        if (ended.task != null && taskOf(pid) == ended.task) {
            byPid.get(pid).inherit(ended.ticks());
            return;
        }
        reapers.reaped(pid, ended);
        if (ended.task != null) {
            ended.task.addEnded(ended.ticks() / LinuxProcess.TICKS_PER_SECOND);
        }
    }

    private void assign(LinuxProcess process, double now) {
        if (process.task == null && (newTasks || !process.identified)) {
            process.task = taskOf(process.parent());
            if (process.task == null && !process.identified && !process.isKernelThread()) {
                process.marks = Marks.in(files.read(process.pid, "environ"));
            }
            process.identified |= process.isKernelThread() || now - process.firstSeen >= SECONDS_TO_START;
            for (String mark : process.marks) {
                process.task = process.task == null ? tasks.get(mark) : process.task;
            }
        }
        if (process.task != null) {
            process.task.processes.add(process);
            if (taskOf(process.parent()) == null) {
                reapers.watch(process.parent());
            }
        }
    }

    private @Nullable TaskMeter taskOf(int pid) {
        LinuxProcess process = byPid.get(pid);
        return process == null ? null : process.task;
    }
}

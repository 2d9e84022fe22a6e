package io.jenkins.plugins.fairlane.sizing.agent;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the CPU time that a task's topmost process spent after it was last seen. That ends up with the process outside
 * the task that waited for it: the agent, or init for a Pipeline's detached script.
 */
final class Reapers {
    private final SystemFiles files;
    private final int agent;
    private final Map<Integer, LinuxProcess> byPid = new HashMap<>();
    private final Map<LinuxProcess, Set<TaskMeter>> bereaved = new HashMap<>();

    Reapers(SystemFiles files, int agent) {
        this.files = files;
        this.agent = agent;
    }

    /** Begins a scan. They are read before their children, so that a child's time never shows in both. */
    void refresh() {
        byPid.values().removeIf(reaper -> !reaper.refresh());
        watch(agent);
    }

    void watch(int pid) {
        if (!byPid.containsKey(pid)) {
            LinuxProcess reaper = new LinuxProcess(files, pid, 0);
            if (reaper.refresh()) {
                reaper.catchUp();
                byPid.put(pid, reaper);
            }
        }
    }

    /** A descendant has ended, and what was seen of it is accounted for. */
    void reaped(int pid, LinuxProcess ended) {
        LinuxProcess reaper = byPid.get(pid);
        if (reaper != null) {
            reaper.inherit(ended.ticks());
            if (ended.task != null) {
                bereaved.computeIfAbsent(reaper, none -> new HashSet<>()).add(ended.task);
            }
        }
    }

    /** Gives the rest to the tasks that lost a process, but no more than they can have used in those seconds. */
    void shareOut(Collection<TaskMeter> tasks, double seconds) {
        for (LinuxProcess reaper : byPid.values()) {
            double unseen = reaper.catchUp() / LinuxProcess.TICKS_PER_SECOND;
            List<TaskMeter> owners = new ArrayList<>(bereaved.getOrDefault(reaper, Set.of()));
            if (unseen > 0 && owners.isEmpty() && reaper.pid == agent) {
                // A whole step has come and gone.
                tasks.stream().filter(TaskMeter::isBetweenSteps).forEach(owners::add);
            }
            for (TaskMeter task : owners) {
                // Init also waits for processes that have nothing to do with Jenkins.
                double cpus = reaper.pid == agent ? Runtime.getRuntime().availableProcessors() : task.latestCpus();
                task.addEnded(Math.min(unseen / owners.size(), seconds * Math.max(1, cpus)));
            }
        }
        bereaved.clear();
    }
}

package io.jenkins.plugins.fairlane.sizing.agent;

import static io.jenkins.plugins.fairlane.sizing.agent.SystemFiles.amount;
import static io.jenkins.plugins.fairlane.sizing.agent.SystemFiles.number;
import static io.jenkins.plugins.fairlane.sizing.agent.SystemFiles.numberAt;

import java.util.ArrayList;
import java.util.List;

/** One control group's directory, of version 1 or 2. */
record Cgroup(SystemFiles files, String directory, boolean unified) {
    /** This process's group for a controller, and then those of its ancestors that can be seen. */
    static List<Cgroup> lineOf(SystemFiles files, String controller) {
        String path = null;
        boolean unified = true;
        for (String line : files.read("/proc/self/cgroup").split("\n")) {
            String[] parts = line.split(":", 3);
            // A system may have both versions, and then a controller belongs to the first.
            if (parts.length == 3 && unified && (parts[1].isEmpty() || names(parts[1], controller))) {
                path = parts[2];
                unified = parts[1].isEmpty();
            }
        }
        List<Cgroup> found = List.of();
        for (String line : files.read("/proc/self/mountinfo").split("\n")) {
            String[] parts = line.split(" ");
            boolean serves = unified
                    ? line.contains(" - cgroup2 ")
                    : line.contains(" - cgroup ") && names(parts[parts.length - 1], controller);
            if (path != null && serves && parts.length > 4) {
                List<Cgroup> below = lineBelow(files, unescape(parts[4]), unescape(parts[3]), path, unified);
                found = below.size() > found.size() ? below : found;
            }
        }
        return found;
    }

    /** @param top the group that is mounted there, which in a container is its own */
    private static List<Cgroup> lineBelow(SystemFiles files, String mount, String top, String path, boolean unified) {
        String prefix = top.endsWith("/") ? top : top + "/";
        List<Cgroup> line = new ArrayList<>();
        if ((path + "/").startsWith(prefix) && !path.startsWith("/..")) {
            String directory = mount;
            line.add(new Cgroup(files, directory, unified));
            for (String name : (path + "/").substring(prefix.length()).split("/")) {
                if (!name.isEmpty()) {
                    directory = directory.concat("/" + name);
                    line.add(0, new Cgroup(files, directory, unified));
                }
            }
        }
        return line;
    }

    private static boolean names(String list, String controller) {
        return List.of(list.split(",")).contains(controller);
    }

    private static String unescape(String path) {
        return path.replace("\\040", " ").replace("\\134", "\\");
    }

    /** In bytes; -1 if there is none. Version 1 also tells that of ancestors outside a container. */
    long memoryLimit() {
        return unified ? numberAt(read("memory.max"), 0) : number(read("memory.stat"), "hierarchical_memory_limit ");
    }

    /** In bytes, without the caches that the kernel gives up before it kills. */
    long memoryUsed() {
        String stat = read("memory.stat");
        if (!unified) {
            return amount(stat, "total_rss ") + amount(stat, "total_shmem ");
        }
        long caches = amount(stat, "active_file ") + amount(stat, "inactive_file ") + amount(stat, "slab_reclaimable ");
        return Math.max(0, numberAt(read("memory.current"), 0) - caches);
    }

    /** Infinite if there is none. */
    double cpuLimit() {
        String text = read(unified ? "cpu.max" : "cpu.cfs_quota_us");
        long quota = numberAt(text, 0);
        long period = unified ? numberAt(text, text.indexOf(' ') + 1) : numberAt(read("cpu.cfs_period_us"), 0);
        return quota > 0 && period > 0 ? (double) quota / period : Double.POSITIVE_INFINITY;
    }

    /** How many of its processes have been killed for memory, whoever's ran out; -1 if it does not say. */
    long kills() {
        return number(read(unified ? "memory.events" : "memory.oom_control"), "oom_kill ");
    }

    private String read(String name) {
        return files.read(directory + "/" + name);
    }
}

package io.jenkins.plugins.fairlane.sizing.agent;

import static io.jenkins.plugins.fairlane.sizing.agent.SystemFiles.amount;
import static io.jenkins.plugins.fairlane.sizing.agent.SystemFiles.number;
import static io.jenkins.plugins.fairlane.sizing.agent.SystemFiles.numberAt;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The machine as far as this process may use it. */
final class LinuxMachine {
    private static final String ALLOWED_CPUS = "Cpus_allowed_list:";

    private final SystemFiles files;
    private final List<Cgroup> memoryGroups;
    private final List<Cgroup> cpuGroups;

    LinuxMachine(SystemFiles files) {
        this.files = files;
        memoryGroups = Cgroup.lineOf(files, "memory");
        cpuGroups = Cgroup.lineOf(files, "cpu");
    }

    /** Null on another system. */
    Reading.@Nullable OfMachine read() {
        String memory = files.read("/proc/meminfo");
        String boot = files.read("/proc/sys/kernel/random/boot_id").strip();
        long total = 1024 * number(memory, "MemTotal:");
        long available = 1024 * number(memory, "MemAvailable:");
        if (total <= 0 || available < 0 || boot.isEmpty()) {
            return null;
        }
        available += spareArc();
        long size = total;
        Cgroup limitsMemory = null;
        for (Cgroup group : memoryGroups) {
            long limit = group.memoryLimit();
            if (limit > 0 && limit < total) {
                available = Math.min(available, limit - group.memoryUsed());
                // Of equal limits the outermost counts, since more agents may share it.
                limitsMemory = limit <= size ? group : limitsMemory;
                size = Math.min(size, limit);
            }
        }
        int allowed = allowedCpus();
        double cpus = allowed;
        Cgroup limitsCpu = null;
        for (Cgroup group : cpuGroups) {
            double limit = group.cpuLimit();
            limitsCpu = limit < allowed && limit <= cpus ? group : limitsCpu;
            cpus = Math.min(cpus, limit);
        }
        return new Reading.OfMachine(boot + idOf(limitsMemory) + idOf(limitsCpu), cpus, (int) (size >> 20), (int)
                (Math.max(0, Math.min(size, available)) >> 20));
    }

    /** Kills for memory so far, in the narrowest group that counts them and holds this process's children. */
    long kills() {
        for (Cgroup group : memoryGroups) {
            long kills = group.kills();
            if (kills >= 0) {
                return kills;
            }
        }
        return amount(files.read("/proc/vmstat"), "oom_kill ");
    }

    private String idOf(@Nullable Cgroup group) {
        return group == null ? "/" : "/" + files.inode(group.directory());
    }

    /** ZFS's cache shrinks on demand, but MemAvailable leaves it out. Each line is a name, the type 4, and bytes. */
    private long spareArc() {
        String stats = files.read("/proc/spl/kstat/zfs/arcstats").replaceAll(" +", " ");
        return Math.max(0, amount(stats, "size 4 ") - amount(stats, "c_min 4 "));
    }

    /** The list may name CPUs that could be plugged in, so only those that are online count. */
    private int allowedCpus() {
        String status = files.read("/proc/self/status");
        int at = status.indexOf(ALLOWED_CPUS);
        int allowed = at < 0 ? 0 : count(status.substring(at + ALLOWED_CPUS.length()));
        int online = count(files.read("/sys/devices/system/cpu/online"));
        if (allowed == 0) {
            return Runtime.getRuntime().availableProcessors();
        }
        return online == 0 ? allowed : Math.min(allowed, online);
    }

    /** Of a first line such as "0-3,8". */
    private static int count(String text) {
        long count = 0;
        for (String range : text.split("\n", 2)[0].split(",")) {
            long first = numberAt(range, 0);
            count += first < 0 ? 0 : Math.max(first, numberAt(range, range.indexOf('-') + 1)) - first + 1;
        }
        return (int) count;
    }
}

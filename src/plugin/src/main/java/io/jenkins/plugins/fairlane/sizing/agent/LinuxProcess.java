package io.jenkins.plugins.fairlane.sizing.agent;

import static io.jenkins.plugins.fairlane.sizing.agent.SystemFiles.amount;
import static io.jenkins.plugins.fairlane.sizing.agent.SystemFiles.numberAt;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One process, as it was last seen. Times are in ticks, and memory is in kB. */
final class LinuxProcess {
    static final double TICKS_PER_SECOND = 100;

    // Fields of /proc/PID/stat, numbered as in proc(5).
    private static final int PARENT = 4;
    private static final int FLAGS = 9;
    private static final int MINOR_FAULTS = 10;
    private static final int USER_TIME = 14;
    private static final int CHILDREN_USER_TIME = 16;
    private static final int START_TIME = 22;
    private static final int RESIDENT_PAGES = 24;

    private static final long FORKED_WITHOUT_EXEC = 0x40;
    private static final long KERNEL_THREAD = 0x200000;

    final int pid;
    final double firstSeen;

    /** Null if it belongs to no task that is measured. */
    @Nullable
    TaskMeter task;

    List<String> marks = List.of();

    /** Whether its marks have been read when it was old enough to have started its program. */
    boolean identified;

    /** When {@link #readSharing} was last called. */
    double sharingRead = Double.NEGATIVE_INFINITY;

    private final SystemFiles files;
    private final long[] stat = new long[RESIDENT_PAGES + 1];
    private long started = -1;
    private long endedChildren;
    private long pagesBefore;
    private long lostPages;
    private long memoryRead = -1;
    private long anonymous;
    private long highWater;
    private long sharedMemory;
    private long mappedFiles;
    private long spike;
    private long inherited = -1;

    LinuxProcess(SystemFiles files, int pid, double now) {
        this.files = files;
        this.pid = pid;
        this.firstSeen = now;
    }

    /** False if it is gone, also if another process has its pid by now. */
    boolean refresh() {
        String text = files.read(pid, "stat");
        long[] read = new long[stat.length];
        // The second field is a name, which may hold anything.
        int at = text.lastIndexOf(')') + 1;
        for (int field = PARENT; field < read.length && at > 0; field++) {
            at = text.indexOf(' ', at + 1);
            read[field] = numberAt(text, at + 1);
        }
        if (at <= 0 || started >= 0 && started != read[START_TIME]) {
            return false;
        }
        started = read[START_TIME];
        lostPages = read[RESIDENT_PAGES] == 0 ? pages() : 0;
        pagesBefore = read[RESIDENT_PAGES] == 0 ? 0 : stat[RESIDENT_PAGES];
        System.arraycopy(read, 0, stat, 0, read.length);
        return true;
    }

    int parent() {
        return (int) stat[PARENT];
    }

    long started() {
        return started;
    }

    boolean isKernelThread() {
        return (stat[FLAGS] & KERNEL_THREAD) != 0;
    }

    /** Whether it may still share its parent's memory. */
    boolean isFork() {
        return (stat[FLAGS] & FORKED_WITHOUT_EXEC) != 0;
    }

    /** Its own, and that of its descendants that have ended. */
    long ticks() {
        return stat[USER_TIME] + stat[USER_TIME + 1] + endedChildren;
    }

    /** A descendant has ended with that much. The kernel adds it only if and when this process waits for it. */
    void inherit(long ticks) {
        endedChildren += ticks;
    }

    /** Takes the kernel's count for ended children where that is more than was seen of them. Returns by how much. */
    long catchUp() {
        long unseen = Math.max(0, stat[CHILDREN_USER_TIME] + stat[CHILDREN_USER_TIME + 1] - endedChildren);
        endedChildren += unseen;
        return unseen;
    }

    /** Its size to the kernel's killer. The look before counts too, since a victim shrinks as it dies. */
    long pages() {
        return Math.max(pagesBefore, stat[RESIDENT_PAGES]);
    }

    /** What it had before, if the last look was the first to find it exiting or a zombie; else 0. */
    long lostPages() {
        return lostPages;
    }

    /** Most processes only wait, and then this reads nothing. */
    void readMemory() {
        spike = 0;
        long version = 31 * stat[MINOR_FAULTS] + stat[RESIDENT_PAGES];
        if (version == memoryRead) {
            return;
        }
        memoryRead = version;
        String status = files.read(pid, "status");
        long high = amount(status, "VmHWM:");
        spike = high > highWater ? Math.max(0, high - amount(status, "VmRSS:")) : 0;
        highWater = high;
        anonymous = amount(status, "RssAnon:");
        sharedMemory = amount(status, "RssShmem:");
        mappedFiles = amount(status, "RssFile:");
    }

    /** Finds out how much of a fork's memory is not its own. The kernel walks all of its pages for that. */
    void readSharing(double now) {
        sharingRead = now;
        String rollup = files.read(pid, "smaps_rollup");
        if (!rollup.isEmpty()) {
            inherited = Math.max(0, amount(rollup, "Anonymous:") - amount(rollup, "Private_Dirty:"));
        }
    }

    /** Without what a fork shares with its parent, which until it has been looked into is all that it first had. */
    long ownMemory(@Nullable LinuxProcess parent) {
        if (parent == null || !isFork()) {
            return anonymous;
        }
        inherited = inherited < 0 ? anonymous : inherited;
        return Math.max(0, anonymous - Math.min(inherited, parent.anonymous));
    }

    long anonymous() {
        return anonymous;
    }

    long sharedMemory() {
        return sharedMemory;
    }

    long mappedFiles() {
        return mappedFiles;
    }

    /** How far above its present size it has been since the look before, if that was its highest yet. */
    long spike() {
        return spike;
    }
}

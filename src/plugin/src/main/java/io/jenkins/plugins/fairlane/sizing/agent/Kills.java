package io.jenkins.plugins.fairlane.sizing.agent;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells whose process was killed for memory. Without privilege the kernel only says how many were; but it takes the
 * largest, so a victim is the largest process that ended just then, and no task has a far larger one left.
 */
final class Kills {
    /** 16 MB on most systems. Shells and the like end all the time, and killing one would free nothing. */
    private static final long FEWEST_PAGES = 4096;

    private final List<Loss> losses = new ArrayList<>();
    private long counted = -1;

    /** Those of the scan before whose victims may still have been dying. */
    private long open;

    /** A process of that size has ended, whether of a task or not. */
    void lost(LinuxProcess process, long pages) {
        if (pages >= FEWEST_PAGES) {
            losses.add(new Loss(process.task, pages));
        }
    }

    /** @param count the kernel's, read after the processes, since it rises before a victim ends */
    void blame(long count, Collection<TaskMeter> tasks) {
        long fresh = counted < 0 ? 0 : Math.max(0, count - counted);
        long unexplained = open + fresh;
        if (unexplained > 0) {
            long largestLeft = tasks.stream()
                    .flatMap(task -> task.processes.stream())
                    .mapToLong(LinuxProcess::pages)
                    .max()
                    .orElse(0);
            losses.sort(Comparator.comparingLong(Loss::pages).reversed());
            for (Loss loss : losses) {
                // It may have grown since it was last seen.
                if (unexplained > 0 && 2 * loss.pages() >= largestLeft) {
                    unexplained--;
                    if (loss.task() != null) {
                        loss.task().lostProcess = true;
                    }
                }
            }
        }
        counted = count;
        open = Math.min(fresh, unexplained);
        losses.clear();
    }

    private record Loss(@Nullable TaskMeter task, long pages) {}
}

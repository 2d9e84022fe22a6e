package io.jenkins.plugins.fairlane.ticket;

import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * What a task's processes used.
 *
 * @param seconds for how long it was measured, in real time
 * @param whole false if a part of its run is missing, as after a restart, so that the figures may be too low
 * @param lostProcess whether the kernel killed one of its processes for memory, which it may have survived
 */
@Restricted(NoExternalUse.class)
public record Measured(double seconds, double cpuSeconds, int peakMemoryMb, boolean whole, boolean lostProcess) {
    /** CPU time over wall time. */
    public double cpus() {
        return seconds > 0 ? cpuSeconds / seconds : 0;
    }
}

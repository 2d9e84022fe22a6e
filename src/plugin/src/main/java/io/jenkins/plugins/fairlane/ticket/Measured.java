package io.jenkins.plugins.fairlane.ticket;

import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.policy.Size;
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
    /** @param seen how the task ended to Jenkins */
    public Outcome outcome(Outcome seen) {
        return lostProcess && seen == Outcome.FAILED ? Outcome.KILLED : seen;
    }

    public Size size() {
        return Size.of(cpus(), peakMemoryMb);
    }

    /** CPU time over wall time. */
    public double cpus() {
        return seconds > 0 ? cpuSeconds / seconds : 0;
    }
}

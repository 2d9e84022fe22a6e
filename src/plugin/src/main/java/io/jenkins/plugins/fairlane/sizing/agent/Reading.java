package io.jenkins.plugins.fairlane.sizing.agent;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * An agent's answer.
 *
 * @param idleCpus since it was last asked; NaN if they were not wanted, or the system does not say
 * @param machine null if it was not to be measured, or is not Linux
 * @param tasks by the marks that were asked for
 */
@Restricted(NoExternalUse.class)
public record Reading(double idleCpus, @Nullable OfMachine machine, Map<String, OfTask> tasks) implements Serializable {
    /** @param id the same for agents with the same kernel and the same limiting cgroups */
    public record OfMachine(String id, double cpus, int memoryMb, int availableMemoryMb) implements Serializable {}

    /**
     * @param seconds since the agent was told of it
     * @param cpus over the last few seconds
     * @param peakMemoryMb 0 if none of its processes has been seen
     * @param lostProcess whether one of them was killed for memory
     * @param series empty until it ends
     */
    public record OfTask(
            double seconds,
            double cpuSeconds,
            double cpus,
            int memoryMb,
            int peakMemoryMb,
            boolean lostProcess,
            List<Point> series)
            implements Serializable {}

    /** The most memory and the CPU time from the point before until this second. */
    public record Point(int second, int memoryMb, double cpuSeconds) implements Serializable {}
}

package io.jenkins.plugins.fairlane.sizing.view;

import io.jenkins.plugins.fairlane.sizing.MeasuredBlock;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/**
 * One block of a build, for its page and its API.
 *
 * @param whole false if a part of its run was not measured
 */
@ExportedBean(defaultVisibility = 3)
@Restricted(NoExternalUse.class)
public record BlockRow(
        @Exported String name,
        @Exported String agent,
        @Exported long started,
        @Exported double seconds,
        @Exported int peakMemoryMb,
        @Exported double cpuSeconds,
        @Exported double cpus,
        @Exported boolean killed,
        @Exported boolean whole) {
    static BlockRow of(MeasuredBlock block) {
        return new BlockRow(
                block.name(),
                block.agent(),
                block.started().toEpochMilli(),
                block.seconds(),
                block.peakMemoryMb(),
                block.cpuSeconds(),
                Math.round(1000 * block.cpus()) / 1000.0,
                block.killed(),
                block.whole());
    }
}

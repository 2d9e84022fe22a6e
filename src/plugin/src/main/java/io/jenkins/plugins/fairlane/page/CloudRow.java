package io.jenkins.plugins.fairlane.page;

import io.jenkins.plugins.fairlane.engine.status.FarmStatus.CloudStatus;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/**
 * One cloud.
 *
 * @param agents those that take a slot, the starting ones among them
 * @param maxAgents null if it has no cap, or does not tell
 * @param sizes its quota, and what its pods request
 * @param inLine how many tasks wait for a slot
 */
@ExportedBean(defaultVisibility = Overview.ALWAYS)
@Restricted(NoExternalUse.class)
public record CloudRow(
        @Exported String name,
        @Exported int agents,
        @Exported int starting,
        @Exported @Nullable Integer maxAgents,
        @Exported long load,
        @Exported @Nullable Integer totalLoad,
        @Exported(name = "size") SizeRow sizes,
        @Exported int inLine,
        @Exported long startSeconds,
        long percentFull) {
    static CloudRow of(CloudStatus status) {
        return new CloudRow(
                status.cloud().name(),
                status.agents(),
                status.starting(),
                Overview.limit(status.host().executors()),
                status.load(),
                Overview.limit(status.host().maxLoad()),
                SizeRow.of(status.host().size(), status.booked(), null),
                status.inLine(),
                Math.round(status.cloud().startSeconds()),
                PoolRow.AgentRow.percentFull(status.host(), status.agents(), status.load()));
    }
}

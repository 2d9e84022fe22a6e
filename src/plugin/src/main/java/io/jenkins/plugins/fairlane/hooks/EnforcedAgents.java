package io.jenkins.plugins.fairlane.hooks;

import hudson.model.Node;
import hudson.model.Queue;
import io.jenkins.plugins.fairlane.controller.AgentNames;
import io.jenkins.plugins.fairlane.controller.TaskLabel;
import io.jenkins.plugins.fairlane.engine.policy.Mode;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.queue.PassReport;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.settings.PoolLabels;
import io.jenkins.plugins.fairlane.ticket.TicketOffice;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The agents on which Fairlane decides, for those who have no plan to ask. */
@Restricted(NoExternalUse.class)
public final class EnforcedAgents {
    private EnforcedAgents() {}

    /** Only a pass knows an agent's cloud, so one that no pass has seen goes by its labels. */
    public static boolean includes(Node node) {
        Policy policy = FairlaneSettings.get().policy();
        if (!policy.mixed()) {
            return policy.enforced();
        }
        Fleet fleet = latestFleet();
        Host host = fleet == null ? null : fleet.host(AgentNames.of(node));
        if (host != null && fleet.policy() == policy) {
            return host.enforced();
        }
        String cloud = host == null ? null : host.agent().cloud();
        return policy.modeOf(policy.poolsOf(PoolLabels.ownLabels(node), cloud)) == Mode.ENFORCE;
    }

    /** Whether the latest pass found the item's label on no other agent. One that needs no agent follows the top level. */
    static boolean includeAllOf(Queue.Item item) {
        if (!TicketOffice.needsExecutor(item)) {
            return FairlaneSettings.get().policy().enforced();
        }
        Fleet fleet = latestFleet();
        return fleet != null && fleet.enforcesAllOf(new TaskLabel(item.getAssignedLabel()).expression());
    }

    private static @Nullable Fleet latestFleet() {
        PassReport report = Scheduler.get().report();
        return report == null ? null : report.snapshot().fleet();
    }
}

package io.jenkins.plugins.fairlane.cloud;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.Node;
import hudson.slaves.CloudProvisioningListener;
import hudson.slaves.NodeProvisioner;
import io.jenkins.plugins.fairlane.controller.AgentNames;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.controller.TaskLabel;
import io.jenkins.plugins.fairlane.engine.demand.Deliveries;
import io.jenkins.plugins.fairlane.engine.snapshot.Agent;
import io.jenkins.plugins.fairlane.queue.PassReport;
import io.jenkins.plugins.fairlane.queue.ScheduleListener;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import jenkins.model.Jenkins;
import jenkins.model.NodeListener;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Tells the engine of the agents that clouds bring. */
@Extension
@Restricted(NoExternalUse.class)
public final class DeliveryWatcher implements ScheduleListener {
    private final Deliveries deliveries = new Deliveries();

    static DeliveryWatcher get() {
        return ExtensionList.lookupSingleton(DeliveryWatcher.class);
    }

    /** An inbound agent does not count as connecting while its machine starts. */
    boolean isBooting(String agent) {
        return StateWriter.call(() -> deliveries.isBooting(agent));
    }

    @Nullable
    Agent sample(String label) {
        return StateWriter.call(() -> deliveries.sample(label));
    }

    @Override
    public void passed(PassReport report) {
        deliveries.update(report.snapshot());
    }

    /** A launch belongs to the label that ordered it. Where the cloud hides which that is, any that it matches may have. */
    private void note(Node node) {
        PassReport report = LatestPass.report().orElse(null);
        if (report == null || Jenkins.get().clouds.isEmpty()) {
            return;
        }
        Set<String> ordering = new HashSet<>();
        Set<String> matching = new HashSet<>();
        for (String label : report.snapshot().labelsWaitedFor()) {
            TaskLabel wanted = TaskLabel.of(label);
            for (NodeProvisioner.PlannedNode launch : Provisioning.get().launches(wanted)) {
                if (launch.displayName.equals(node.getNodeName()) || delivered(launch) == node) {
                    ordering.add(label);
                } else if (wanted.matches(node)) {
                    matching.add(label);
                }
            }
        }
        Set<String> labels = ordering.isEmpty() ? matching : ordering;
        if (!labels.isEmpty()) {
            double now = SchedulerClock.get().now();
            StateWriter.post(() -> deliveries.add(AgentNames.of(node), labels, now));
        }
    }

    private static @Nullable Node delivered(NodeProvisioner.PlannedNode launch) {
        try {
            return launch.future.isDone() ? launch.future.get() : null;
        } catch (InterruptedException | ExecutionException | CancellationException failed) {
            return null;
        }
    }

    /** Most clouds leave it to Jenkins to add the agent. */
    @Extension
    public static final class OfLaunches extends CloudProvisioningListener {
        @Override
        public void onComplete(NodeProvisioner.PlannedNode launch, Node node) {
            Hook.PROVISIONER.run(() -> get().note(node));
        }
    }

    /** Others add it themselves, long before its launch completes. */
    @Extension
    public static final class OfNodes extends NodeListener {
        @Override
        protected void onCreated(Node node) {
            Hook.PROVISIONER.run(() -> get().note(node));
        }

        @Override
        protected void onDeleted(Node node) {
            StateWriter.post(() -> get().deliveries.remove(AgentNames.of(node)));
        }
    }
}

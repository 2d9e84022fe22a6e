package io.jenkins.plugins.fairlane.cloud;

import hudson.Extension;
import hudson.model.Label;
import hudson.model.LoadStatistics;
import hudson.model.Queue;
import hudson.model.queue.CauseOfBlockage;
import hudson.model.queue.QueueListener;
import hudson.slaves.Cloud;
import hudson.slaves.CloudProvisioningListener;
import hudson.slaves.NodeProvisioner;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.controller.TaskLabel;
import io.jenkins.plugins.fairlane.engine.demand.TotalLoads;
import io.jenkins.plugins.fairlane.engine.policy.Mode;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.fleet.CloudKinds;
import io.jenkins.plugins.fairlane.hooks.QueueHooks;
import io.jenkins.plugins.fairlane.queue.PassReport;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.ticket.TicketOffice;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Goes before every other strategy, and decides whether those are asked. Some of them heed no listener's veto. */
@Extension(ordinal = 1_000_000)
@Restricted(NoExternalUse.class)
public final class StockProvisioning extends NodeProvisioner.Strategy {
    @Override
    public NodeProvisioner.StrategyDecision apply(NodeProvisioner.StrategyState state) {
        TaskLabel label = new TaskLabel(state.getLabel());
        return Hook.PROVISIONER.call(() -> Provisioner.get().ordersAllOf(label) || postpones(state, label), () -> false)
                ? NodeProvisioner.StrategyDecision.PROVISIONING_COMPLETED
                : NodeProvisioner.StrategyDecision.CONSULT_REMAINING_STRATEGIES;
    }

    /** A review that begins during a pass counts the new items that the pass is about to park. It is made again. */
    private static boolean postpones(NodeProvisioner.StrategyState state, TaskLabel label) {
        if (Jenkins.get().clouds.isEmpty() || !FairlaneSettings.get().policy().enforcedAnywhere()) {
            return false;
        }
        // The writer waits for that pass to end.
        PassReport report = StateWriter.call(() -> Scheduler.get().report());
        Label own = state.getLabel();
        LoadStatistics load = own == null ? Jenkins.get().unlabeledLoad : own.loadStatistics;
        String expression = label.expression();
        boolean overstated = report != null
                && !report.parked().isEmpty()
                && report.snapshot().waiting().stream()
                        .anyMatch(task -> task.label().equals(expression)
                                && report.parked().contains(task.id()))
                && load.computeSnapshot().getQueueLength() < state.getSnapshot().getQueueLength();
        if (overstated) {
            label.stockProvisioner().suggestReviewNow();
        }
        return overstated;
    }

    /**
     * Cloud plugins ask for a review as an item arrives. That reads the queue's snapshot, which Jenkins renews only
     * after the sorter, and so after Fairlane has planned. It would find nothing, and the next comes a second later.
     * No review matters while Fairlane orders all agents itself.
     */
    @Extension(ordinal = 1_000_000)
    public static final class Arrivals extends QueueListener {
        @Override
        public void onEnterBuildable(Queue.BuildableItem item) {
            Hook.PROVISIONER.run(() -> {
                Jenkins jenkins = Jenkins.get();
                boolean enforced = FairlaneSettings.get().policy().enforcedEverywhere();
                if (TicketOffice.isOpen()
                        && TicketOffice.needsExecutor(item)
                        && jenkins.clouds.stream().anyMatch(cloud -> !enforced || CloudKinds.isLeftToJenkins(cloud))) {
                    // This cancels nothing, and is the only public way to have the snapshot renewed.
                    jenkins.getQueue().cancel((Queue.Task) null);
                }
            });
        }
    }

    /** Has Jenkins pass over a cloud at its totalLoad, for the sake of the label's other clouds and agents. */
    @Extension
    public static final class AtTotalLoad extends CloudProvisioningListener {
        @Override
        public @Nullable CauseOfBlockage canProvision(Cloud cloud, Cloud.CloudState state, int executors) {
            TaskLabel label = new TaskLabel(state.getLabel());
            return Hook.PROVISIONER.call(() -> isReached(cloud, label), () -> false) ? new Reached() : null;
        }

        private static boolean isReached(Cloud cloud, TaskLabel label) {
            String expression = label.expression();
            PassReport report = Scheduler.get().recentReport();
            if (report == null || !QueueHooks.get().plansAllOf(expression)) {
                return false;
            }
            Fleet fleet = report.snapshot().fleet();
            return fleet.knows(expression)
                    && fleet.policy().enforcedOnCloud(cloud.name)
                    && fleet.only(Mode.ENFORCE).agentsOf(expression).isLeftToJenkins()
                    && TotalLoads.isReached(report.snapshot(), report.plan(), cloud.name, expression);
        }
    }

    private static final class Reached extends CauseOfBlockage {
        @Override
        public String getShortDescription() {
            return "The cloud has reached its totalLoad";
        }
    }
}

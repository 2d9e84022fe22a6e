package io.jenkins.plugins.fairlane.cloud;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.PeriodicWork;
import hudson.slaves.NodeProvisioner;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.controller.TaskLabel;
import io.jenkins.plugins.fairlane.engine.demand.Backlog;
import io.jenkins.plugins.fairlane.engine.demand.CloudDemand;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Takes over provisioning for a label while Jenkins would misjudge its demand. A strategy alone cannot do that, since
 * Jenkins consults none while it sees as many idle executors as queued items.
 */
@Extension
@Restricted(NoExternalUse.class)
public final class Provisioning extends PeriodicWork {
    private final Map<String, Shortfall> shortfalls = new ConcurrentHashMap<>();

    static Provisioning get() {
        return ExtensionList.lookupSingleton(Provisioning.class);
    }

    static CloudDemand demand(Backlog backlog, String label) {
        return CloudDemand.of(backlog, label, DeliveryWatcher.get().sample(label));
    }

    @Override
    public long getInitialDelay() {
        return NodeProvisioner.NodeProvisionerInvoker.INITIALDELAY;
    }

    @Override
    public long getRecurrencePeriod() {
        return NodeProvisioner.NodeProvisionerInvoker.RECURRENCEPERIOD;
    }

    @Override
    protected void doRun() {
        Hook.PROVISIONER.run(() -> takeStock().forEach(NodeProvisioner::suggestReviewNow));
    }

    /** Returns the provisioners that have work: demand to meet, or launches to complete. */
    synchronized List<NodeProvisioner> takeStock() {
        Set<String> misjudged = new HashSet<>();
        LatestPass.report().map(LatestPass::backlog).ifPresent(backlog -> {
            for (String label : backlog.labels()) {
                CloudDemand demand = demand(backlog, label);
                demand.tooLarge().stream().findFirst().ifPresent(Provisioning::warnOf);
                if (demand.stockIsWrong()) {
                    misjudged.add(label);
                }
            }
        });
        shortfalls.entrySet().removeIf(entry -> !entry.getValue().staysOpen(misjudged.contains(entry.getKey())));
        misjudged.forEach(label -> shortfalls.computeIfAbsent(label, absent -> new Shortfall(TaskLabel.of(label))));
        shortfalls.values().forEach(Shortfall::sample);
        return shortfalls.values().stream().map(Shortfall::provisioner).toList();
    }

    /** Those of Jenkins' provisioner and of Fairlane's. */
    List<NodeProvisioner.PlannedNode> launches(TaskLabel wanted) {
        List<NodeProvisioner.PlannedNode> launches = wanted.stockProvisioner().getPendingLaunches();
        Optional.ofNullable(shortfalls.get(wanted.expression()))
                .ifPresent(shortfall -> launches.addAll(shortfall.provisioner().getPendingLaunches()));
        return launches;
    }

    private boolean overrules(NodeProvisioner.StrategyState state) {
        String label = new TaskLabel(state.getLabel()).expression();
        Shortfall own = shortfalls.get(label);
        if (own != null && own.isSubjectOf(state)) {
            return false;
        }
        return own != null && !own.provisioner().getPendingLaunches().isEmpty()
                || LatestPass.report()
                        .map(report -> demand(LatestPass.backlog(report), label).stockIsWrong())
                        .orElse(false);
    }

    private static void warnOf(Task task) {
        Problems.get()
                .warn(
                        "cloud",
                        "A task of " + task.job() + " with load " + task.load()
                                + " is too large for the agents that the cloud brings for its label, so no more are provisioned for it.");
    }

    /** Goes before every other strategy, and keeps them from acting on Jenkins' count as well as on Fairlane's. */
    @Extension(ordinal = 1_000_000)
    public static final class Strategy extends NodeProvisioner.Strategy {
        @Override
        public NodeProvisioner.StrategyDecision apply(NodeProvisioner.StrategyState state) {
            return Hook.PROVISIONER.call(() -> get().overrules(state), () -> false)
                    ? NodeProvisioner.StrategyDecision.PROVISIONING_COMPLETED
                    : NodeProvisioner.StrategyDecision.CONSULT_REMAINING_STRATEGIES;
        }
    }
}

package io.jenkins.plugins.fairlane.cloud;

import hudson.model.Computer;
import hudson.model.LoadStatistics;
import hudson.model.Node;
import hudson.model.Queue;
import hudson.model.queue.SubTask;
import hudson.slaves.NodeProvisioner;
import io.jenkins.plugins.fairlane.controller.AgentNames;
import io.jenkins.plugins.fairlane.controller.TaskLabel;
import io.jenkins.plugins.fairlane.engine.demand.CloudDemand;
import io.jenkins.plugins.fairlane.queue.PassReport;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;

/**
 * A label's load as Fairlane sees it: no supply, and a queue as long as the executors that are lacking. Its provisioner
 * is one of Jenkins' own, so the installed strategies, clouds and listeners treat that queue like any other.
 */
final class Shortfall extends LoadStatistics {
    private final TaskLabel wanted;
    private final NodeProvisioner provisioner;
    private volatile @Nullable LoadStatisticsSnapshot underReview;

    Shortfall(TaskLabel wanted) {
        super(0, 0);
        this.wanted = wanted;
        this.provisioner = new NodeProvisioner(wanted.label(), this);
    }

    NodeProvisioner provisioner() {
        return provisioner;
    }

    boolean isSubjectOf(NodeProvisioner.StrategyState state) {
        return state.getSnapshot() == underReview;
    }

    /** A cloud can take minutes to answer a review, and the launches that it then returns must still be completed. */
    boolean staysOpen(boolean needed) {
        LoadStatisticsSnapshot latest = underReview;
        return needed
                || latest != null && latest.getQueueLength() > 0
                || !provisioner.getPendingLaunches().isEmpty();
    }

    /** Feeds the moving average by which the standard strategy ignores short bursts. */
    void sample() {
        updateCounts(count());
    }

    @Override
    public LoadStatisticsSnapshot computeSnapshot() {
        LoadStatisticsSnapshot snapshot = count();
        underReview = snapshot;
        return snapshot;
    }

    @Override
    protected Iterable<Node> getNodes() {
        return List.of();
    }

    @Override
    protected boolean matches(Queue.Item item, SubTask subTask) {
        return false;
    }

    private LoadStatisticsSnapshot count() {
        // Launches turn into nodes, and nodes into part of a pass. Read in that order, none is missed in between.
        int launching = wanted.stockProvisioner().getPendingLaunches().stream()
                .mapToInt(launch -> launch.numExecutors)
                .sum();
        List<Node> nodes =
                Jenkins.get().getNodes().stream().filter(wanted::matches).toList();
        Set<Node> booting = nodes.stream()
                .filter(node -> DeliveryWatcher.get().isBooting(AgentNames.of(node)))
                .collect(Collectors.toSet());
        int lacking = LatestPass.report()
                .map(report -> lacking(report, nodes, booting) - launching)
                .orElse(0);
        return LoadStatisticsSnapshot.builder()
                .withQueueLength(Math.max(0, lacking))
                .build();
    }

    private int lacking(PassReport report, List<Node> nodes, Set<Node> booting) {
        CloudDemand demand = Provisioning.demand(LatestPass.backlog(report), wanted.expression());
        int lacking = demand.stockIsWrong() ? demand.executors() : 0;
        for (Node node : nodes) {
            Computer computer = node.toComputer();
            if (booting.contains(node) || computer != null && LatestPass.isComing(computer, report)) {
                lacking -= node.getNumExecutors();
            }
        }
        return lacking;
    }
}

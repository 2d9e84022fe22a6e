package io.jenkins.plugins.fairlane.cloud;

import hudson.Extension;
import hudson.model.Computer;
import hudson.model.Node;
import hudson.model.PeriodicWork;
import hudson.model.Queue;
import hudson.slaves.RetentionStrategy;
import io.jenkins.plugins.fairlane.controller.AgentNames;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.engine.demand.Wakeups;
import io.jenkins.plugins.fairlane.engine.pass.Gatekeeper;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.queue.PassReport;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import jenkins.model.Jenkins;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Connects on-demand agents for tasks that Jenkins believes an idle executor will take. */
@Extension
@Restricted(NoExternalUse.class)
public final class OnDemandAgents extends PeriodicWork {
    @Override
    public long getRecurrencePeriod() {
        return MIN;
    }

    @Override
    protected void doRun() {
        Hook.PROVISIONER.run(
                () -> Optional.ofNullable(Scheduler.get().recentReport()).ifPresent(OnDemandAgents::wakeFor));
    }

    private static void wakeFor(PassReport report) {
        Map<String, Computer> computers = new HashMap<>();
        List<Wakeups.Sleeper> sleepers = new ArrayList<>();
        List<Host> coming = new ArrayList<>();
        for (Computer computer : Jenkins.get().getComputers()) {
            Host host = report.snapshot().fleet().host(AgentNames.of(computer));
            if (host == null) {
                continue;
            }
            computers.put(host.name(), computer);
            if (isComing(computer, report)) {
                coming.add(host);
            } else if (computer.getRetentionStrategy() instanceof RetentionStrategy.Demand demand
                    && mayLaunch(computer)) {
                sleepers.add(new Wakeups.Sleeper(host, 60.0 * demand.getInDemandDelay(), computer.getConnectTime()));
            }
        }
        Map<Long, Queue.BuildableItem> items = new HashMap<>();
        Jenkins.get().getQueue().getBuildableItems().forEach(item -> items.put(item.getId(), item));
        Gatekeeper takes = (task, agent) -> {
            Node node = computers.get(agent).getNode();
            Ticket ticket = report.tickets().of(task);
            Queue.BuildableItem item = items.get(ticket.state().itemId());
            return node != null && item != null && node.canTake(item) == null;
        };
        new Wakeups(report.snapshot(), sleepers, coming, takes)
                .choose(report.plan(), report.parked())
                .forEach(agent -> computers.get(agent).connect(false));
    }

    /** Whether it is about to offer executors that this pass did not count on. */
    private static boolean isComing(Computer computer, PassReport report) {
        return (computer.isConnecting() || computer.isOnline() && computer.isAcceptingTasks())
                && !report.snapshot().isOnline(AgentNames.of(computer));
    }

    private static boolean mayLaunch(Computer computer) {
        Node node = computer.getNode();
        return node != null
                && !node.isHoldOffLaunchUntilSave()
                && computer.getChannel() == null
                && computer.isLaunchSupported()
                && node.getTemporaryOfflineCause() == null;
    }
}

package io.jenkins.plugins.fairlane.cloud;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.Node;
import hudson.slaves.CloudProvisioningListener;
import hudson.slaves.NodeProvisioner;
import io.jenkins.plugins.fairlane.engine.snapshot.Agent;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.queue.PassReport;
import io.jenkins.plugins.fairlane.queue.ScheduleListener;
import io.jenkins.plugins.fairlane.ticket.SchedulerClock;
import io.jenkins.plugins.fairlane.ticket.Stint;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import jenkins.model.Jenkins;
import jenkins.model.NodeListener;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Notes the agents that clouds bring: which have yet to come online, and what kind each label gets. */
@Extension
@Restricted(NoExternalUse.class)
public final class Deliveries implements ScheduleListener {
    /** How long an agent that never connects counts as being on its way. */
    private static final double PATIENCE_SECONDS = 600;

    /** How long an agent that is gone stands for the next ones, since the cloud's template may have changed. */
    private static final double SAMPLE_SECONDS = 3600;

    private final Map<String, Delivery> booting = new ConcurrentHashMap<>();
    private final Map<String, Sample> samples = new ConcurrentHashMap<>();

    static Deliveries get() {
        return ExtensionList.lookupSingleton(Deliveries.class);
    }

    /** An inbound agent does not count as connecting while its machine starts. */
    boolean isBooting(String agent) {
        return booting.containsKey(agent);
    }

    @Nullable
    Agent sample(String label) {
        Sample sample = samples.get(label);
        return sample == null ? null : sample.agent();
    }

    @Override
    public void passed(PassReport report) {
        Fleet fleet = report.snapshot().fleet();
        double now = report.snapshot().now();
        booting.forEach((name, delivery) -> {
            Host host = fleet.host(name);
            if (host != null) {
                delivery.labels().forEach(label -> samples.put(label, new Sample(host.agent(), now)));
            }
            if (LatestPass.sawOnline(name, report) || now - delivery.time() > PATIENCE_SECONDS) {
                booting.remove(name);
            }
        });
        if (!samples.isEmpty()) {
            refreshSamples(report.snapshot());
        }
    }

    private void refreshSamples(Snapshot snapshot) {
        Fleet fleet = snapshot.fleet();
        double now = snapshot.now();
        Set<String> waitedFor = labelsWaitedFor(snapshot);
        samples.forEach((label, sample) -> {
            Host host = fleet.host(sample.agent().name());
            if (host != null) {
                samples.put(label, new Sample(host.agent(), now));
            } else if (!waitedFor.contains(label) || now - sample.seen() > SAMPLE_SECONDS) {
                samples.remove(label);
            }
        });
    }

    /** A launch belongs to the label that ordered it. Where the cloud hides which that is, any that it matches may have. */
    private void note(Node node) {
        PassReport report = LatestPass.report().orElse(null);
        if (report == null || Jenkins.get().clouds.isEmpty()) {
            return;
        }
        Set<String> ordering = new HashSet<>();
        Set<String> matching = new HashSet<>();
        for (String label : labelsWaitedFor(report.snapshot())) {
            CloudLabel wanted = CloudLabel.of(label);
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
            booting.put(
                    Stint.nameOf(node),
                    new Delivery(labels, SchedulerClock.get().now()));
        }
    }

    private static Set<String> labelsWaitedFor(Snapshot snapshot) {
        return snapshot.waiting().stream().map(Task::label).collect(Collectors.toSet());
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
            get().note(node);
        }
    }

    /** Others add it themselves, long before its launch completes. */
    @Extension
    public static final class OfNodes extends NodeListener {
        @Override
        protected void onCreated(Node node) {
            get().note(node);
        }

        @Override
        protected void onDeleted(Node node) {
            get().booting.remove(Stint.nameOf(node));
        }
    }

    private record Delivery(Set<String> labels, double time) {}

    private record Sample(Agent agent, double seen) {}
}

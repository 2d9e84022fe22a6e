package io.jenkins.plugins.fairlane.fleet;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.Computer;
import hudson.model.Node;
import hudson.slaves.AbstractCloudSlave;
import hudson.slaves.DumbSlave;
import io.jenkins.plugins.fairlane.controller.AgentNames;
import io.jenkins.plugins.fairlane.controller.ForeignProperty;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.controller.TaskLabel;
import io.jenkins.plugins.fairlane.engine.demand.CloudAgents;
import io.jenkins.plugins.fairlane.engine.demand.Orders;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.engine.snapshot.Cloud;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Describes Jenkins' clouds to the engine, and holds what the engine knows of them. For the writer. */
@Extension
@Restricted(NoExternalUse.class)
public final class CloudReader {
    /** A template can be added without any event. */
    private static final double SECONDS_WITHOUT_CLOUD = 4;

    private static final double SECONDS_WITH_CLOUD = 60;

    /** Which clouds serve each label. */
    private final Map<String, Answer> answers = new HashMap<>();

    /** What each label's pods request. It outlasts a change of the clouds, as the running pods do. */
    private final Map<String, Size> requests = new HashMap<>();

    private final CloudAgents agents = new CloudAgents();
    private final Orders orders = new Orders(agents);
    private List<hudson.slaves.Cloud> configured = List.of();
    private volatile boolean asking;
    private volatile boolean failing;

    public static CloudReader get() {
        return ExtensionList.lookupSingleton(CloudReader.class);
    }

    public CloudAgents agents() {
        StateWriter.check();
        return agents;
    }

    public Orders orders() {
        StateWriter.check();
        return orders;
    }

    /** Whether clouds are being asked about labels. Any thread may ask. */
    public boolean underWay() {
        return asking;
    }

    /** Whether they could not be asked the last time. Any thread may ask. */
    public boolean isFailing() {
        return failing;
    }

    List<Cloud> read(Map<String, TaskLabel> waitedFor, Set<String> inUse, Phase phase, double now) {
        List<hudson.slaves.Cloud> current = Jenkins.get().clouds.toList();
        // Saving a cloud replaces it, and a Pipeline that resumes adds its pod templates again.
        if (!current.equals(configured) || phase == Phase.RESUMING) {
            configured = List.copyOf(current);
            configured.forEach(cloud -> orders.reconfigured(cloud.name));
            answers.clear();
        }
        if (!configured.isEmpty() && phase != Phase.RESUMING) {
            review(waitedFor, inUse, now);
        }
        return configured.stream()
                .map(cloud -> new Cloud(
                        cloud.name,
                        Set.of(),
                        CloudKinds.capOf(cloud).orElse(Policy.UNLIMITED),
                        agents.startSeconds(cloud.name),
                        CloudKinds.isKubernetes(cloud),
                        CloudKinds.isLeftToJenkins(cloud)))
                .toList();
    }

    /** Null while that is not known. */
    @Nullable
    List<String> cloudsOf(String label) {
        if (configured.isEmpty()) {
            return List.of();
        }
        Answer answer = answers.get(label);
        return answer == null ? null : answer.clouds();
    }

    Size requestsOf(String label) {
        return requests.getOrDefault(label, Size.NONE);
    }

    /** The name of the cloud that brought the node. Core does not keep it, but the cloud plugins' nodes do. */
    @Nullable
    String cloudOf(Node node, Policy policy) {
        String known = agents.cloudOf(AgentNames.of(node));
        if (known != null || configured.isEmpty() || node instanceof DumbSlave) {
            return known;
        }
        boolean onlyCloud = node instanceof AbstractCloudSlave && configured.size() == 1;
        ForeignProperty agent = new ForeignProperty(node);
        // A cloud's agent that does not tell its cloud would slip past that cloud's pool.
        boolean mustTell = !onlyCloud
                && node instanceof AbstractCloudSlave
                && policy.pools().stream().anyMatch(pool -> pool.cloud() != null);
        try {
            if ((mustTell || agent.has("getCloud")) && agent.read("getCloud") instanceof hudson.slaves.Cloud cloud) {
                return cloud.name;
            }
        } catch (ForeignProperty.Unreadable failure) {
            Problems.warn(
                    "cloud of " + node.getClass().getName(),
                    failure.getMessage()
                            + (onlyCloud
                                    ? " Such agents count as those of the only cloud."
                                    : " Such agents count towards no cloud's pool or totalLoad."));
        }
        return onlyCloud ? configured.get(0).name : null;
    }

    /** Asks about the labels that are new or due, in the background since a cloud may be slow to say. */
    private void review(Map<String, TaskLabel> waitedFor, Set<String> inUse, double now) {
        // Together, since no label may have its clouds without its requests.
        if (requests.size() > inUse.size()) {
            answers.keySet().retainAll(inUse);
            requests.keySet().retainAll(inUse);
        }
        if (asking) {
            return;
        }
        Map<String, TaskLabel> fresh = new HashMap<>();
        Map<String, TaskLabel> due = new HashMap<>();
        waitedFor.forEach((label, own) -> {
            Answer answer = answers.get(label);
            if (answer == null
                    || Math.abs(now - answer.time())
                            >= (answer.clouds().isEmpty() ? SECONDS_WITHOUT_CLOUD : SECONDS_WITH_CLOUD)) {
                (answer == null ? fresh : due).put(label, own);
            }
        });
        // After a restart the running pods are read with the first waiting ones, which must not take their quota.
        Set<String> unread = configured.stream().noneMatch(CloudKinds::hasPodTemplates)
                ? Set.of()
                : inUse.stream()
                        .filter(label -> !requests.containsKey(label) && !waitedFor.containsKey(label))
                        .collect(Collectors.toSet());
        if (!fresh.isEmpty() || !due.isEmpty() || !unread.isEmpty()) {
            asking = true;
            Computer.threadPoolForRemoting.execute(() -> {
                if (!Hook.PROVISIONER.run(() -> ask(fresh.isEmpty() ? due : fresh, unread, now))) {
                    failing = true;
                    asking = false;
                }
            });
        }
    }

    private void ask(Map<String, TaskLabel> labels, Set<String> unread, double now) {
        Map<String, Answer> found = new HashMap<>();
        labels.forEach((label, own) -> found.put(
                label, new Answer(own.clouds().stream().map(cloud -> cloud.name).toList(), now)));
        Map<String, Optional<Size>> pods = new HashMap<>();
        labels.forEach((label, own) -> pods.put(label, PodRequests.of(own)));
        unread.forEach(label -> pods.put(label, PodRequests.of(TaskLabel.of(label))));
        StateWriter.write(() -> {
            answers.putAll(found);
            // A label's pods may run on after its template is gone.
            pods.forEach((label, read) -> requests.put(label, read.orElse(requestsOf(label))));
            StateWriter.requestPass();
            failing = false;
            asking = false;
        });
    }

    private record Answer(List<String> clouds, double time) {}
}

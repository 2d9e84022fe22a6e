package io.jenkins.plugins.fairlane.cloud;

import hudson.model.Node;
import hudson.slaves.CloudProvisioningListener;
import hudson.slaves.NodeProvisioner;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.fleet.CloudReader;
import java.io.IOException;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import jenkins.model.Jenkins;

/** Adds the agents that clouds have promised as soon as they are there, where Jenkins' provisioner would at its next review. */
final class Launches {
    private static final Logger LOGGER = Logger.getLogger(Launches.class.getName());

    private final AtomicLong count = new AtomicLong();
    private final Deque<Launch> pending = new ConcurrentLinkedDeque<>();

    /** Tells listeners so that none of them can lose an agent. */
    static void tell(Consumer<CloudProvisioningListener> news) {
        jenkins.util.Listeners.notify(CloudProvisioningListener.class, false, news);
    }

    /** Gives each a name of its own, until its agent's is known. */
    List<Launch> name(Collection<NodeProvisioner.PlannedNode> planned) {
        return planned.stream()
                .map(one -> new Launch(one, one.displayName + " #" + count.incrementAndGet()))
                .toList();
    }

    /** One that is there already is added on this thread, so that agents are launched in the order of their tasks. */
    void follow(Launch launch) {
        pending.add(launch);
        if (launch.planned.future.isDone()) {
            Hook.PROVISIONER.run(() -> complete(launch));
        } else {
            Hook.PROVISIONER.inBackground(() -> complete(launch));
        }
    }

    boolean underWay() {
        return pending.stream().anyMatch(launch -> launch.planned.future.isDone());
    }

    private static void rename(Launch launch, Node node) {
        String promised = launch.name;
        launch.name = node.getNodeName();
        StateWriter.post(() -> CloudReader.get().agents().rename(promised, node.getNodeName()));
    }

    private void complete(Launch launch) throws InterruptedException {
        boolean added = false;
        try {
            Node node = launch.planned.future.get();
            added = node != null && add(launch, node);
        } catch (ExecutionException | CancellationException failure) {
            Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
            LOGGER.log(Level.WARNING, cause, () -> "Agent " + launch.planned.displayName + " could not be provisioned");
            tell(listener -> listener.onFailure(launch.planned, cause));
        } finally {
            if (!added) {
                StateWriter.postAndPass(() -> CloudReader.get()
                        .agents()
                        .undelivered(launch.name, SchedulerClock.get().now()));
            }
            pending.remove(launch);
            launch.planned.spent();
        }
    }

    private boolean add(Launch launch, Node node) {
        rename(launch, node);
        tell(listener -> listener.onComplete(launch.planned, node));
        try {
            Jenkins.get().addNode(node);
        } catch (IOException failure) {
            LOGGER.log(Level.WARNING, failure, () -> "Agent " + node.getNodeName() + " could not be added");
            tell(listener -> listener.onRollback(launch.planned, node, failure));
            return false;
        }
        tell(listener -> listener.onCommit(launch.planned, node));
        return true;
    }

    /** An agent that a cloud has promised. */
    static final class Launch {
        private final NodeProvisioner.PlannedNode planned;
        private volatile String name;

        private Launch(NodeProvisioner.PlannedNode planned, String name) {
            this.planned = planned;
            this.name = name;
        }

        /** As the engine knows it. */
        String name() {
            return name;
        }
    }
}

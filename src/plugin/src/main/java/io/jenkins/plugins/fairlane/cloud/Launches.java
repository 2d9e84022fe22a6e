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

    private void complete(Launch launch) throws InterruptedException {
        String name = launch.name;
        boolean added = false;
        try {
            Node node = launch.planned.future.get();
            if (node != null) {
                name = node.getNodeName();
                StateWriter.post(() -> CloudReader.get().agents().rename(launch.name, node.getNodeName()));
                added = add(launch.planned, node);
            }
        } catch (ExecutionException | CancellationException failure) {
            Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
            LOGGER.log(Level.WARNING, cause, () -> "Agent " + launch.planned.displayName + " could not be provisioned");
            tell(listener -> listener.onFailure(launch.planned, cause));
        } finally {
            if (!added) {
                undelivered(name);
            }
            pending.remove(launch);
            launch.planned.spent();
        }
    }

    private static boolean add(NodeProvisioner.PlannedNode planned, Node node) {
        tell(listener -> listener.onComplete(planned, node));
        try {
            Jenkins.get().addNode(node);
        } catch (IOException failure) {
            LOGGER.log(Level.WARNING, failure, () -> "Agent " + node.getNodeName() + " could not be added");
            tell(listener -> listener.onRollback(planned, node, failure));
            return false;
        }
        tell(listener -> listener.onCommit(planned, node));
        return true;
    }

    private static void undelivered(String agent) {
        StateWriter.postAndPass(() -> CloudReader.get()
                .agents()
                .undelivered(agent, SchedulerClock.get().now()));
    }

    /** An agent that a cloud has promised, and the name by which the engine knows it meanwhile. */
    record Launch(NodeProvisioner.PlannedNode planned, String name) {}
}

package io.jenkins.plugins.fairlane.cloud;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import hudson.Extension;
import hudson.model.Node;
import hudson.model.TaskListener;
import hudson.slaves.Cloud;
import hudson.slaves.ComputerLauncher;
import hudson.slaves.DumbSlave;
import hudson.slaves.NodeProvisioner;
import hudson.slaves.NodeProvisioner.PlannedNode;
import hudson.slaves.RetentionStrategy;
import hudson.slaves.SlaveComputer;
import io.jenkins.plugins.fairlane.testing.TestClock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import jenkins.model.Jenkins;

/** Takes the number that it is asked for literally, as most clouds do. Each subclass adds one habit of a cloud plugin. */
public class MockCloud extends Cloud {
    private static final double BOOT_SECONDS = 12;

    private final String label;

    /** The time of every machine's order. */
    final transient List<Double> orders = new CopyOnWriteArrayList<>();

    private final transient List<Boot> boots = new CopyOnWriteArrayList<>();

    public MockCloud(String name, String label) {
        super(name);
        this.label = label;
    }

    @Override
    public boolean canProvision(CloudState state) {
        return state.getLabel() != null && label.equals(state.getLabel().getName());
    }

    @Override
    public Collection<PlannedNode> provision(CloudState state, int executors) {
        List<PlannedNode> planned = new ArrayList<>();
        for (int i = 0; i < executors; i++) {
            orders.add(TestClock.now());
            OneShotAgent agent = assertDoesNotThrow(() -> new OneShotAgent(name + "-" + orders.size(), name, false));
            assertDoesNotThrow(() -> agent.setLabelString(label));
            agent.setMode(Node.Mode.EXCLUSIVE);
            CompletableFuture<Node> promise = new CompletableFuture<>();
            boots.add(new Boot(TestClock.now() + bootSeconds(), agent, promise, deliver(agent)));
            planned.add(new PlannedNode(agent.getNodeName(), promise, 1));
        }
        return planned;
    }

    /** Keeps the promises that are due. */
    void boot() {
        for (Boot boot : boots) {
            if (boot.time() <= TestClock.now()) {
                boots.remove(boot);
                boot.agent().connect();
                boot.promise().complete(boot.result());
            }
        }
    }

    double bootSeconds() {
        return BOOT_SECONDS;
    }

    /** What the promise of this agent will give. */
    Node deliver(OneShotAgent agent) {
        return agent;
    }

    private record Boot(double time, OneShotAgent agent, CompletableFuture<Node> promise, Node result) {}

    /** As Amazon ECS: only a strategy of its own knows its limit. */
    static final class LimitedByItsStrategy extends MockCloud {
        static final int LIMIT = 2;

        LimitedByItsStrategy(String label) {
            super(label, label);
        }

        @Extension(ordinal = 100)
        public static final class Strategy extends NodeProvisioner.Strategy {
            @Override
            public NodeProvisioner.StrategyDecision apply(NodeProvisioner.StrategyState state) {
                CloudState wanted = new CloudState(state.getLabel(), 0);
                for (LimitedByItsStrategy cloud : Jenkins.get().clouds.getAll(LimitedByItsStrategy.class)) {
                    if (cloud.canProvision(wanted)) {
                        int lacking = state.getSnapshot().getQueueLength() - state.getPlannedCapacitySnapshot();
                        state.recordPendingLaunches(
                                cloud.provision(wanted, Math.min(lacking, LIMIT - cloud.orders.size())));
                        return NodeProvisioner.StrategyDecision.PROVISIONING_COMPLETED;
                    }
                }
                return NodeProvisioner.StrategyDecision.CONSULT_REMAINING_STRATEGIES;
            }
        }
    }

    /** As Google Compute Engine: it adds the node at once, and its promise gives null. */
    static final class AddingItsNodes extends MockCloud {
        AddingItsNodes(String label) {
            super(label, label);
        }

        @Override
        Node deliver(OneShotAgent agent) {
            assertDoesNotThrow(() -> Jenkins.get().addNode(agent));
            return null;
        }
    }

    /** As Amazon EC2: it has spare instances, which nobody has ordered and which are still connecting. */
    static final class WithSpares extends MockCloud {
        private final transient CountDownLatch givenUp = new CountDownLatch(1);

        WithSpares(String label, int spares) throws Exception {
            super(label, label);
            for (int i = 0; i < spares; i++) {
                DumbSlave spare = new DumbSlave(label + "-spare-" + i, "unused", new Connecting(givenUp));
                spare.setLabelString(label);
                spare.setRetentionStrategy(RetentionStrategy.NOOP);
                Jenkins.get().addNode(spare);
                spare.toComputer().connect(false);
            }
        }

        void giveUp() {
            givenUp.countDown();
        }

        private static final class Connecting extends ComputerLauncher {
            private final transient CountDownLatch until;

            Connecting(CountDownLatch until) {
                this.until = until;
            }

            @Override
            public void launch(SlaveComputer computer, TaskListener listener) throws InterruptedException {
                until.await();
            }
        }
    }

    /** As EC2, Google and Azure: it answers an error of its API with an empty list. */
    static final class SwallowingErrors extends MockCloud {
        private int errorsLeft;

        SwallowingErrors(String label, int errors) {
            super(label, label);
            errorsLeft = errors;
        }

        @Override
        public Collection<PlannedNode> provision(CloudState state, int executors) {
            return errorsLeft-- > 0 ? List.of() : super.provision(state, executors);
        }
    }

    /** As a request for a spot instance, which stays open. */
    static final class KeepingPromisesOpen extends MockCloud {
        KeepingPromisesOpen(String label) {
            super(label, label);
        }

        @Override
        double bootSeconds() {
            return Double.POSITIVE_INFINITY;
        }
    }

    /** Only its name is like that of the cloud that Fairlane knows. */
    static final class KubernetesCloud extends MockCloud {
        KubernetesCloud(String label) {
            super(label, label);
        }
    }
}

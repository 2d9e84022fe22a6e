package io.jenkins.plugins.fairlane.benchmark;

import hudson.model.Executor;
import hudson.model.Node;
import hudson.slaves.DumbSlave;
import hudson.slaves.RetentionStrategy;
import io.jenkins.plugins.fairlane.settings.MaxLoadProperty;
import io.jenkins.plugins.fairlane.testing.InProcessLauncher;
import java.io.File;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import jenkins.model.Jenkins;

/** The benchmark's in-process agents. All have the label "any", and by turns "linux" or "windows". */
final class Agents {
    static final int FARM = 300;
    static final int EXECUTORS = 4;

    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private final Jenkins jenkins = Jenkins.get();

    /** Leaves exactly this many, connected and idle. Each has room for its executors' worth of ordinary tasks. */
    void provide(int count, int executors) throws Exception {
        List<Node> nodes = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            String name = "agent-" + executors + "-" + i;
            Node known = jenkins.getNode(name);
            nodes.add(known == null ? create(name, executors, i % 2 == 0 ? "linux" : "windows") : known);
        }
        if (!Set.copyOf(nodes).equals(Set.copyOf(jenkins.getNodes()))) {
            jenkins.setNodes(nodes);
        }
        for (Node node : nodes) {
            node.toComputer().connect(false).get();
        }
        await("every executor is idle", () -> idle() == count * executors);
    }

    int idle() {
        return count(executor -> executor.isParking() && executor.getOwner().isOnline());
    }

    int busy() {
        return count(Executor::isBusy);
    }

    static void await(String what, BooleanSupplier condition) throws InterruptedException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() > deadline) {
                throw new AssertionError("Gave up waiting until " + what);
            }
            Thread.sleep(20);
        }
    }

    private int count(Predicate<Executor> which) {
        return (int) Arrays.stream(jenkins.getComputers())
                .flatMap(computer -> computer.getExecutors().stream())
                .filter(which)
                .count();
    }

    private Node create(String name, int executors, String system) throws Exception {
        DumbSlave agent = new DumbSlave(
                name, new File(jenkins.getRootDir(), "agents/" + name).getPath(), new InProcessLauncher());
        agent.setNumExecutors(executors);
        agent.setLabelString("any " + system);
        agent.setRetentionStrategy(RetentionStrategy.NOOP);
        if (executors != EXECUTORS) {
            agent.getNodeProperties().add(new MaxLoadProperty(String.valueOf(executors * Jobs.MOST_LOAD)));
        }
        return agent;
    }
}

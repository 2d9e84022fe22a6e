package io.jenkins.plugins.fairlane.cloud;

import hudson.model.Slave;
import hudson.slaves.Cloud;
import hudson.slaves.NodeProvisioner;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/** Brings as many agents as it is asked for, at once. */
final class TestCloud extends Cloud {
    private final String label;
    private final transient Template template;
    private final transient AtomicInteger provisioned = new AtomicInteger();

    TestCloud(String label, Template template) {
        super("cloud-of-" + label);
        this.label = label;
        this.template = template;
    }

    int provisioned() {
        return provisioned.get();
    }

    @Override
    public boolean canProvision(CloudState state) {
        return state.getLabel() == null
                ? label.isEmpty()
                : state.getLabel().getName().equals(label);
    }

    @Override
    public Collection<NodeProvisioner.PlannedNode> provision(CloudState state, int executors) {
        List<NodeProvisioner.PlannedNode> launches = new ArrayList<>();
        for (int lacking = executors; lacking > 0; ) {
            try {
                Slave agent = template.make("rented-" + label + "-" + provisioned.incrementAndGet());
                agent.setLabelString(label);
                launches.add(new NodeProvisioner.PlannedNode(
                        "launch", CompletableFuture.completedFuture(agent), agent.getNumExecutors()));
                lacking -= agent.getNumExecutors();
            } catch (Exception failure) {
                throw new IllegalStateException(failure);
            }
        }
        return launches;
    }

    interface Template {
        Slave make(String name) throws Exception;
    }
}

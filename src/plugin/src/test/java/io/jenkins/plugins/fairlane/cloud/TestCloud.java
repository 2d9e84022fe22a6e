package io.jenkins.plugins.fairlane.cloud;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import hudson.Extension;
import hudson.model.Descriptor;
import hudson.model.Label;
import hudson.model.Node;
import hudson.model.Slave;
import hudson.model.labels.LabelAtom;
import hudson.slaves.Cloud;
import hudson.slaves.CloudProvisioningListener;
import hudson.slaves.NodeProvisioner;
import io.jenkins.plugins.fairlane.fleet.CloudKinds;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import jenkins.model.NodeListener;

/**
 * A cloud that behaves as the Kubernetes plugin does. It serves a label and those generated from it, takes the agents
 * that are starting off what it is asked for, answers with nothing at a cap, and frees a slot when a node is deleted.
 */
public class TestCloud extends Cloud {
    static {
        CloudKinds.treatAsKubernetes(TestCloud.class);
    }

    private final String label;

    /** The label of each agent that it has, by name. */
    private final Map<String, String> agents = new ConcurrentHashMap<>();

    private final Map<String, Integer> templateCaps = new ConcurrentHashMap<>();
    private final List<String> orders = new CopyOnWriteArrayList<>();

    /** No name is given twice: a new agent would replace one that is being deleted, and keep its closed computer. */
    private int numbered;

    private volatile int cap = Integer.MAX_VALUE;
    private volatile boolean tellsCap = true;
    private volatile int quota = Integer.MAX_VALUE;
    private volatile long startMillis;
    private transient volatile Template template;
    private transient volatile Predicate<String> fails;

    /** Its agents are one-shot, and online at once. It takes over those that a cloud of its name has left. */
    public TestCloud(String name, String label) {
        super(name);
        this.label = label;
        for (Node node : Jenkins.get().getNodes()) {
            if (node.getNodeName().matches(Pattern.quote(prefix()) + "\\d+")) {
                agents.put(node.getNodeName(), node.getLabelString());
                numbered =
                        Math.max(numbered, Integer.parseInt(node.getNodeName().substring(prefix().length())));
            }
        }
    }

    public TestCloud cap(int agents) {
        cap = agents;
        return this;
    }

    TestCloud secretCap(int agents) {
        tellsCap = false;
        return cap(agents);
    }

    TestCloud templateCap(String ofLabel, int agents) {
        templateCaps.put(ofLabel, agents);
        return this;
    }

    /** An agent beyond it is brought, and deleted at once. */
    TestCloud quota(int agents) {
        quota = agents;
        return this;
    }

    /** So is an agent for such a label. */
    public TestCloud failing(Predicate<String> labels) {
        fails = labels;
        return this;
    }

    /** @param millis negative to leave each start to {@link #connect} */
    public TestCloud startingIn(long millis) {
        startMillis = millis;
        return this;
    }

    TestCloud of(Template lasting) {
        template = lasting;
        return this;
    }

    /** The label of every agent ordered so far. */
    public List<String> orders() {
        return orders;
    }

    /** Brings the starting agents of a label online. */
    void connect(String ofLabel) {
        starting(ofLabel).forEach(OneShotAgent::connect);
    }

    /** Whether an agent is about to come online by itself. */
    public boolean isStarting() {
        return startMillis > 0
                && agents.values().stream().flatMap(this::starting).findAny().isPresent();
    }

    public int getContainerCap() {
        return tellsCap ? cap : 0;
    }

    @Override
    public boolean canProvision(CloudState state) {
        String wanted = nameOf(state.getLabel());
        return wanted.equals(label)
                || wanted.startsWith(label + "-")
                || state.getLabel() != null && state.getLabel().matches(Label.parse(label));
    }

    @Override
    public synchronized Collection<NodeProvisioner.PlannedNode> provision(CloudState state, int executors) {
        String wanted = state.getLabel() instanceof LabelAtom ? nameOf(state.getLabel()) : label;
        List<NodeProvisioner.PlannedNode> launches = new ArrayList<>();
        for (long lacking = executors - starting(wanted).count(); lacking > 0 && hasRoom(wanted); ) {
            orders.add(wanted);
            Slave agent = make(prefix() + ++numbered, wanted);
            launches.add(new NodeProvisioner.PlannedNode(
                    "launch", CompletableFuture.completedFuture(agent), agent.getNumExecutors()));
            lacking -= agent.getNumExecutors();
        }
        return launches;
    }

    private String prefix() {
        return "rented-" + name + "-";
    }

    private boolean hasRoom(String wanted) {
        return agents.size() < cap
                && Collections.frequency(agents.values(), wanted)
                        < templateCaps.getOrDefault(wanted, Integer.MAX_VALUE);
    }

    private Slave make(String agentName, String wanted) {
        try {
            Slave agent = template == null
                    ? new OneShotAgent(agentName, name, startMillis == 0 && !refuses(wanted, 0))
                    : template.make(agentName);
            agent.setLabelString(wanted);
            agent.setMode(wanted.isEmpty() ? Node.Mode.NORMAL : Node.Mode.EXCLUSIVE);
            agents.put(agentName, wanted);
            return agent;
        } catch (Exception failure) {
            throw new IllegalStateException(failure);
        }
    }

    private boolean refuses(String wanted, int own) {
        return agents.size() - own >= quota || fails != null && fails.test(wanted);
    }

    private Stream<OneShotAgent> starting(String ofLabel) {
        return Jenkins.get().getNodes().stream()
                .filter(node -> ofLabel.equals(agents.get(node.getNodeName()))
                        && node instanceof OneShotAgent agent
                        && !agent.isConnected())
                .map(OneShotAgent.class::cast);
    }

    private static String nameOf(Label wanted) {
        return wanted == null ? "" : wanted.getName();
    }

    interface Template {
        Slave make(String name) throws Exception;
    }

    @Extension
    public static final class Launcher extends CloudProvisioningListener {
        @Override
        public void onCommit(NodeProvisioner.PlannedNode launch, Node node) {
            if (node instanceof OneShotAgent agent
                    && !agent.isConnected()
                    && agent.getCloud() instanceof TestCloud cloud) {
                if (cloud.startMillis == 0 || cloud.refuses(node.getLabelString(), 1)) {
                    assertDoesNotThrow(agent::terminate);
                } else if (cloud.startMillis > 0) {
                    jenkins.util.Timer.get().schedule(agent::connect, cloud.startMillis, TimeUnit.MILLISECONDS);
                }
            }
        }
    }

    @Extension
    public static final class Slots extends NodeListener {
        @Override
        protected void onDeleted(Node node) {
            Jenkins.get().clouds.getAll(TestCloud.class).forEach(cloud -> cloud.agents.remove(node.getNodeName()));
        }
    }

    @Extension
    public static final class DescriptorImpl extends Descriptor<Cloud> {}
}

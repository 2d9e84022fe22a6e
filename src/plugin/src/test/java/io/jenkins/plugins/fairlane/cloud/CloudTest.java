package io.jenkins.plugins.fairlane.cloud;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.ExtensionList;
import hudson.model.Computer;
import hudson.model.Executor;
import hudson.model.FreeStyleProject;
import hudson.model.LoadStatistics;
import hudson.model.Node;
import hudson.model.ParametersAction;
import hudson.model.ParametersDefinitionProperty;
import hudson.model.Queue;
import hudson.model.Slave;
import hudson.model.StringParameterDefinition;
import hudson.model.StringParameterValue;
import hudson.model.queue.QueueListener;
import hudson.slaves.ComputerLauncher;
import hudson.slaves.ComputerRetentionWork;
import hudson.slaves.DumbSlave;
import hudson.slaves.JNLPLauncher;
import hudson.slaves.NodeProvisioner;
import hudson.slaves.RetentionStrategy;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.engine.history.SavedMemory;
import io.jenkins.plugins.fairlane.queue.PassReport;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import io.jenkins.plugins.fairlane.settings.MaxLoadProperty;
import io.jenkins.plugins.fairlane.status.StatusUpdater;
import io.jenkins.plugins.fairlane.testing.FarmTest;
import io.jenkins.plugins.fairlane.testing.InProcessLauncher;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import io.jenkins.plugins.fairlane.ticket.TicketOffice;
import java.io.File;
import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.jvnet.hudson.test.TestExtension;

class CloudTest extends FarmTest {
    /** Enough for Jenkins' moving averages to catch up with the queue. */
    private static final int ROUNDS = 40;

    @Test
    void shouldProvisionExactlyWhatTasksLackThatIdleExecutorsCannotTake() throws Exception {
        TestCloud alone = cloud("alone", name -> agent(name, 2, null, new InProcessLauncher()));
        farm.block("alone-1", "alone", "exclusive: true");
        provision();
        farm.block("alone-2", "alone", "exclusive: true");
        assertThat(alone.provisioned()).isEqualTo(1);
        while (farm.running("alone") < 2) {
            Provisioning.get().doRun();
            farm.settle();
        }
        provision();
        assertThat(alone.provisioned()).isEqualTo(2);

        for (int i = 3; i <= 5; i++) {
            farm.freestyle("alone-" + i, "alone", "exclusive: true");
        }
        provision();
        assertThat(farm.running("alone")).isEqualTo(5);
        assertThat(alone.provisioned()).isEqualTo(5);

        TestCloud loaded = cloud("loaded", name -> agent(name, 4, 100, new InProcessLauncher()));
        farm.freestyle("loaded-1", "loaded", "load: 60");
        farm.freestyle("loaded-2", "loaded", "load: 60");
        provision();
        assertThat(farm.running("loaded")).isEqualTo(2);
        assertThat(loaded.provisioned()).isEqualTo(2);

        farm.policy("backfill: none");
        farm.freestyle("loaded-3", "loaded", "load: 100, priority: 1");
        farm.freestyle("loaded-4", "loaded", "");
        assertThat(farm.why("loaded-4")).contains("is held back");
        provision();
        assertThat(farm.running("loaded")).isEqualTo(4);
        assertThat(loaded.provisioned()).isEqualTo(3);
    }

    @Test
    void shouldNotProvisionWithoutEndForAgentsThatAreTooSmallOrSlowToStart() throws Exception {
        TestCloud small = cloud("small", name -> agent(name, 1, 10, new InProcessLauncher()));
        farm.freestyle("huge", "small", "load: 11");
        provision();
        assertThat(small.provisioned()).isEqualTo(1);
        assertThat(Problems.get().getMessages()).singleElement().asString().contains("huge with load 11 is too large");

        jenkins.removeNode(jenkins.getNode("rented-small-1"));
        provision();
        assertThat(small.provisioned()).isEqualTo(1);

        farm.freestyle("light", "small", "");
        provision();
        assertThat(farm.running()).containsOnlyKeys("light");
        assertThat(small.provisioned()).isEqualTo(2);

        TestCloud inbound = cloud("inbound", name -> agent(name, 1, null, new JNLPLauncher()));
        farm.agent("static", 4, "inbound", 1);
        farm.freestyle("heavy", "inbound", "load: 2");
        provision();
        assertThat(inbound.provisioned()).isEqualTo(1);
        farm.advance(601);
        provision();
        assertThat(inbound.provisioned()).as("after giving up on the first").isEqualTo(2);

        Problems.setOnEntry(hook -> {
            if (hook == Hook.PROVISIONER) {
                throw new IllegalStateException("broken");
            }
        });
        farm.freestyle("despite", "small", "");
        provisionUntil(() -> farm.running("despite") == 1);
        assertThat(Problems.get().getMessages()).anyMatch(message -> message.contains("demand for a cloud"));
        Problems.setOnEntry(hook -> {});
        Problems.get().doClear();
    }

    @Test
    void shouldShowCloudsOnlyTheWorkThatCapsAllow() throws Exception {
        farm.policy("teams: [{name: web, jobs: 'web/**', maxExecutors: 2}]");
        farm.agent(OneShotAgent.HOST, 1, "").setMode(Node.Mode.EXCLUSIVE);
        TestCloud once = cloud("once", OneShotAgent::new);
        for (int i = 1; i <= 20; i++) {
            farm.freestyleJob("web/job-" + i, "once", "").scheduleBuild2(0);
        }
        for (int done = 0; done < 20; done += 2) {
            provisionUntil(() -> farm.running().size() == 2);
            review(ROUNDS);
            // Jenkins itself orders again for a task whose agent has arrived but has no executor ready yet.
            assertThat(once.provisioned() - done).as("agents at a time").isBetween(2, 4);
            farm.finish(farm.running().keySet().toArray(String[]::new));
        }

        TestCloud any = cloud("", OneShotAgent::new);
        assertThat(MostBuildable.SEEN.getAndSet(0)).isEqualTo(2);
        farm.branches("wide", "branch-", 30, "maxAgents: 5");
        // Jenkins' own timer may already have brought an agent for one of the five.
        PassReport pass = farm.report();
        assertThat(pass.snapshot().waiting().size()
                        + pass.snapshot().running().size()
                        - pass.parked().size())
                .as("visible or running")
                .isEqualTo(5);
        provisionUntil(() -> farm.running("branch-") >= 5);
        provision();
        assertThat(MostBuildable.SEEN).hasValueBetween(1, 5);
        assertThat(farm.running("branch-")).isEqualTo(5);
        assertThat(any.provisioned()).isBetween(5, 10);
        jenkins.getQueue().clear();
    }

    @Test
    void shouldKeepNothingOfAThousandOneShotAgents() throws Exception {
        farm.agent(OneShotAgent.HOST, 1, "").setMode(Node.Mode.EXCLUSIVE);
        TestCloud once = cloud("once", OneShotAgent::new);
        farm.freestyle("first", "once", "");
        provisionUntil(() -> farm.running("first") == 1);
        assertThat(tracesOfAgents()).as("while one is there").isNotEmpty();
        farm.finish("first");

        FreeStyleProject job = farm.freestyleJob("quick", "once", "");
        job.getBuildersList().clear();
        job.setConcurrentBuild(true);
        job.addProperty(new ParametersDefinitionProperty(new StringParameterDefinition("N")));
        for (int n = 1; n <= 1000; n++) {
            job.scheduleBuild2(0, new ParametersAction(new StringParameterValue("N", String.valueOf(n))));
            if (n % 50 == 0) {
                provisionUntil(jenkins.getQueue()::isEmpty);
            }
        }
        // Jenkins orders an agent too many now and then, which would go when it had been idle for long enough.
        review(1);
        for (Node node : jenkins.getNodes()) {
            if (node instanceof OneShotAgent spare) {
                spare.terminate();
            }
        }
        provision();

        assertThat(job.getBuilds().completedOnly().failureOnly()).isEmpty();
        assertThat(once.provisioned()).isGreaterThan(1000);
        SavedMemory memory = Scheduler.get().freeze().memory().get();
        assertThat(memory.agents()).isEmpty();
        assertThat(memory.backfill()).isEmpty();
        assertThat(memory.jobs()).extracting(SavedMemory.Job::name).containsExactly("first", "quick");
        assertThat(tracesOfAgents())
                .as("all but the name from which the rotation goes on")
                .containsExactly(memory.rotation().get(""));
    }

    @Test
    void shouldConnectAnOnDemandAgentThoughAnExecutorIsIdle() throws Exception {
        farm.agent("always", 4, "", 100);
        for (String name : List.of("lazy-1", "lazy-2", "lazy-3")) {
            Slave agent = agent(name, 2, "lazy-1".equals(name) ? 10 : 100, new InProcessLauncher());
            agent.setRetentionStrategy(new RetentionStrategy.Demand(1, 1));
            jenkins.addNode(agent);
        }
        farm.freestyle("first", "", "load: 60");
        farm.freestyle("second", "", "load: 60");
        farm.freestyle("huge", "", "load: 101");
        wake();
        assertThat(farm.running()).as("within the delay").containsOnlyKeys("first");
        assertThat(farm.why("huge")).contains("can never fit");

        farm.advance(60);
        wake();
        wake();
        assertThat(farm.running()).isEqualTo(Map.of("first", "always", "second", "lazy-2"));
        assertThat(jenkins.getComputer("lazy-1").isOffline()).isTrue();
        assertThat(jenkins.getComputer("lazy-3").isOffline()).isTrue();
    }

    private static List<Object> tracesOfAgents() throws IllegalAccessException {
        // The page follows the passes at its leisure.
        StatusUpdater.get().refresh();
        return Reachable.all().stream()
                .filter(held -> held instanceof OneShotAgent
                        || held instanceof Executor
                        || held instanceof Ticket
                        || held instanceof Shortfall
                        || held instanceof String text && text.contains("rented-"))
                .toList();
    }

    private TestCloud cloud(String label, TestCloud.Template template) {
        TestCloud cloud = new TestCloud(label, template);
        jenkins.clouds.add(cloud);
        return cloud;
    }

    private Slave agent(String name, int executors, Integer maxLoad, ComputerLauncher launcher) throws Exception {
        DumbSlave agent = new DumbSlave(name, new File(jenkins.getRootDir(), "agents/" + name).getPath(), launcher);
        agent.setNumExecutors(executors);
        agent.setRetentionStrategy(RetentionStrategy.NOOP);
        agent.getNodeProperties().add(new MaxLoadProperty(Objects.toString(maxLoad, null)));
        return agent;
    }

    private void wake() throws Exception {
        farm.periodicPass();
        ExtensionList.lookupSingleton(ComputerRetentionWork.class).run();
        ExtensionList.lookupSingleton(OnDemandAgents.class).doRun();
        awaitConnections();
    }

    private void provision() throws Exception {
        farm.periodicPass();
        for (int round = 0; round < ROUNDS; round++) {
            awaitConnections();
            review(1);
        }
        awaitConnections();
    }

    private void provisionUntil(BooleanSupplier done) throws Exception {
        farm.settle();
        while (!done.getAsBoolean()) {
            review(5);
            farm.settle();
        }
    }

    private void awaitConnections() throws Exception {
        for (Computer computer : jenkins.getComputers()) {
            if (computer.isConnecting() && computer.isLaunchSupported()) {
                computer.connect(false).get();
            }
        }
        farm.settle();
    }

    /** What the timers do every ten seconds. The public way to a review is asynchronous, and once a second at most. */
    private void review(int rounds) throws Exception {
        Method update = NodeProvisioner.class.getDeclaredMethod("update");
        update.setAccessible(true);
        for (int round = 0; round < rounds; round++) {
            ExtensionList.lookupSingleton(LoadStatistics.LoadStatisticsUpdater.class)
                    .run();
            ExtensionList.lookupSingleton(NodeProvisioner.NodeProvisionerInvoker.class)
                    .run();
            for (NodeProvisioner own : Provisioning.get().takeStock()) {
                update.invoke(own);
            }
        }
    }

    /** Sees every moment at which a cloud could look at the queue. */
    @TestExtension("shouldShowCloudsOnlyTheWorkThatCapsAllow")
    public static final class MostBuildable extends QueueListener {
        static final AtomicInteger SEEN = new AtomicInteger();
        private final Set<Long> buildable = new HashSet<>();

        @Override
        public void onEnterBuildable(Queue.BuildableItem item) {
            if (TicketOffice.needsExecutor(item)) {
                buildable.add(item.getId());
                SEEN.accumulateAndGet(buildable.size(), Math::max);
            }
        }

        @Override
        public void onLeaveBuildable(Queue.BuildableItem item) {
            buildable.remove(item.getId());
        }
    }
}

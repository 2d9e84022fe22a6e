package io.jenkins.plugins.fairlane.cloud;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import hudson.ExtensionList;
import hudson.model.Computer;
import hudson.model.Executor;
import hudson.model.FreeStyleProject;
import hudson.model.Node;
import hudson.model.ParametersAction;
import hudson.model.ParametersDefinitionProperty;
import hudson.model.Queue;
import hudson.model.Slave;
import hudson.model.StringParameterDefinition;
import hudson.model.StringParameterValue;
import hudson.slaves.ComputerLauncher;
import hudson.slaves.ComputerRetentionWork;
import hudson.slaves.DumbSlave;
import hudson.slaves.JNLPLauncher;
import hudson.slaves.RetentionStrategy;
import hudson.slaves.SlaveComputer;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.engine.history.SavedMemory;
import io.jenkins.plugins.fairlane.engine.pass.Pass;
import io.jenkins.plugins.fairlane.engine.replay.Replay;
import io.jenkins.plugins.fairlane.engine.replay.ReplayInput;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioReader;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import io.jenkins.plugins.fairlane.recording.Recorder;
import io.jenkins.plugins.fairlane.settings.MaxLoadProperty;
import io.jenkins.plugins.fairlane.status.StatusUpdater;
import io.jenkins.plugins.fairlane.testing.ChangedAnswers;
import io.jenkins.plugins.fairlane.testing.FarmTest;
import io.jenkins.plugins.fairlane.testing.InProcessLauncher;
import io.jenkins.plugins.fairlane.testing.Patience;
import io.jenkins.plugins.fairlane.testing.QuickPipelines;
import io.jenkins.plugins.fairlane.testing.Reachable;
import io.jenkins.plugins.fairlane.testing.TestClock;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.jvnet.hudson.test.JenkinsRule;

@ExtendWith(QuickPipelines.class)
class CloudTest extends FarmTest {
    private static final int ONE_SHOT_AGENTS = Integer.getInteger("oneShotAgents", 200);

    @Test
    void shouldOrderForATaskThatAnIdleExecutorCannotTake() throws Exception {
        farm.agent("fixed", 2, "pod", 100);
        TestCloud pods = cloud("pod", name -> agent(name, 1, null, new InProcessLauncher()));
        farm.freestyle("first", "pod", "load: 60");
        farm.freestyle("second", "pod", "load: 60");
        provision();

        assertThat(farm.running()).isEqualTo(Map.of("first", "fixed", "second", "rented-pod-1"));
        assertThat(pods.orders()).hasSize(1);
    }

    @Test
    void shouldAskCloudsForTheLabelThatThePassSaw() throws Exception {
        farm.freestyle("waits", "pod", "");
        Task task = farm.report().snapshot().waiting().get(0);
        FreeStyleProject job = jenkins.getItemByFullName("waits", FreeStyleProject.class);

        // A block takes its agent's label as it starts, which may be before a cloud's thread has had its turn.
        String asked = Queue.withLock(() -> {
            job.setAssignedLabel(jenkins.getLabel("other"));
            return Scheduler.get().labelOf(task).expression();
        });

        assertThat(asked).isEqualTo("pod");
    }

    @Test
    void shouldNotProvisionWithoutEndForAgentsThatAreTooSmallOrSlowToStart() throws Exception {
        TestCloud small = cloud("small", name -> agent(name, 1, 10, new InProcessLauncher()));
        farm.freestyle("huge", "small", "load: 11");
        provision();
        assertThat(small.orders()).hasSize(1);
        assertThat(farm.why("huge")).contains("can never fit: it is too large for the pods that cloud small brings");

        jenkins.removeNode(jenkins.getNode("rented-small-1"));
        provision();
        assertThat(small.orders()).hasSize(1);

        farm.freestyle("light", "small", "");
        provision();
        assertThat(farm.running()).containsOnlyKeys("light");
        assertThat(small.orders()).hasSize(2);

        TestCloud inbound = cloud("inbound", name -> agent(name, 1, null, new JNLPLauncher()));
        farm.agent("static", 4, "inbound", 1);
        farm.freestyle("heavy", "inbound", "load: 2");
        provision();
        assertThat(inbound.orders()).hasSize(1);
        farm.advance(600);
        farm.advance(2);
        provision();
        assertThat(inbound.orders()).as("after giving up on the first").hasSize(2);

        Problems.setOnEntry(hook -> {
            if (hook == Hook.PROVISIONER) {
                throw new IllegalStateException("broken");
            }
        });
        farm.freestyle("despite", "small", "");
        while (farm.running("despite") == 0) {
            review();
            provision();
        }
        assertThat(Problems.get().getMessages()).anyMatch(message -> message.contains("getting agents from a cloud"));
        Problems.setOnEntry(hook -> {});
        Problems.get().doClear();
    }

    @Test
    void shouldOrderOnlyForTheWorkThatCapsAllow() throws Exception {
        farm.policy("teams: [{name: web, jobs: 'web/**', maxExecutors: 2}]");
        farm.agent(OneShotAgent.HOST, 1, "").setMode(Node.Mode.EXCLUSIVE);
        TestCloud once = cloud("once", null);
        for (int i = 1; i <= 10; i++) {
            farm.freestyleJob("web/job-" + i, "once", "").scheduleBuild2(0);
        }
        for (int done = 0; done < 10; done += 2) {
            review();
            assertThat(once.orders()).hasSize(done + 2);
            farm.finish(farm.running().keySet().toArray(String[]::new));
        }

        TestCloud any = cloud("", null);
        farm.branches("wide", "branch-", 30, "maxAgents: 5");
        review();
        assertThat(farm.running("branch-")).isEqualTo(5);
        assertThat(any.orders()).hasSize(5);
    }

    @Test
    void shouldKeepNothingOfManyOneShotAgents() throws Exception {
        farm.agent(OneShotAgent.HOST, 1, "").setMode(Node.Mode.EXCLUSIVE);
        TestCloud once = cloud("once", null);
        farm.freestyle("first", "once", "");
        assertThat(tracesOfAgents()).as("while one is there").isNotEmpty();
        farm.finish("first");

        FreeStyleProject job = farm.freestyleJob("quick", "once", "");
        job.getBuildersList().clear();
        job.setConcurrentBuild(true);
        job.addProperty(new ParametersDefinitionProperty(new StringParameterDefinition("N")));
        for (int n = 1; n <= ONE_SHOT_AGENTS; n++) {
            job.scheduleBuild2(0, new ParametersAction(new StringParameterValue("N", String.valueOf(n))));
            if (n % 50 == 0) {
                farm.settle();
            }
        }

        provision();
        // A computer can outlast its node. They cannot be counted: Jenkins may make a new one as two deletions overlap.
        Patience.await(
                "used agents to be gone",
                () -> Stream.of(jenkins.getComputers()).allMatch(Computer::isAcceptingTasks));

        // An agent whose deletion Fairlane has not heard of counts as leaving for that long.
        farm.advance(30);
        // The pass that learns of a label's last task still describes the label, whose nodes Jenkins may have cached.
        ChangedAnswers.sample(farm);

        assertThat(job.getBuilds().completedOnly().failureOnly()).isEmpty();
        assertThat(once.orders()).hasSize(ONE_SHOT_AGENTS + 1);
        SavedMemory memory = Scheduler.get().freeze().memory().get();
        assertThat(memory.agents()).containsOnlyKeys("cloud:once");
        assertThat(memory.backfill()).isEmpty();
        assertThat(memory.jobs()).extracting(SavedMemory.Job::name).containsExactly("first", "quick");
        assertThat(tracesOfAgents())
                .as("all but the name from which the rotation goes on")
                .singleElement()
                .extracting(Reachable.Held::object)
                .isEqualTo(memory.rotation().get(""));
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

    @Test
    void shouldShowCloudsOnThePageInTheMetricsAndInTheRecord() throws Exception {
        farm.agent(OneShotAgent.HOST, 1, "").setMode(Node.Mode.EXCLUSIVE);
        TestCloud cloud = new TestCloud("k8s", "pod").cap(2).startingIn(-1);
        jenkins.clouds.add(cloud);
        farm.freestyle("done", "pod-a", "");
        farm.advance(30);
        cloud.connect("pod-a");
        farm.settle();
        farm.advance(100);
        farm.finish("done");
        farm.freestyle("busy", "pod-b", "");
        farm.advance(30);
        cloud.connect("pod-b");
        farm.settle();
        // As Docker's and EC2's agents do.
        ((SlaveComputer) jenkins.getComputer("rented-k8s-2")).setAcceptingTasks(false);
        farm.freestyle("starting", "pod-c", "");
        farm.freestyle("in-line", "pod-d", "");
        StatusUpdater.get().refresh();

        assertThat(farm.report().snapshot().isOnline("rented-k8s-2")).isTrue();
        assertThat(StatusUpdater.get().latest().queue().get(0).expected().start())
                .isEqualTo(TestClock.START + 190);
        JenkinsRule.WebClient web = farm.rule().createWebClient().withJavaScriptEnabled(false);
        assertThat(web.goTo("fairlane/").asNormalizedText())
                .contains("2 of 2 in use", "1 in line", "1 starting", "first in line for cloud k8s");
        assertThat(web.goTo("fairlane/metrics", null).getWebResponse().getContentAsString())
                .contains("fairlane_cloud_agents{cloud=\"k8s\"} 2", "fairlane_cloud_waiting_tasks{cloud=\"k8s\"} 1");
        Scenario scenario = ScenarioReader.read(new ObjectMapper()
                .readValue(web.goTo("fairlane/scenario/", null).getWebResponse().getContentAsString(), Map.class));
        assertThat(new Replay(ReplayInput.of(scenario), Pass::plan).run().runs())
                .extracting(run -> run.agent() + " " + run.start() + " " + run.end())
                .as("the ended task, and the running one as far as it has come")
                .containsExactly("cloud:k8s 30.0 130.0", "cloud:k8s 160.0 160.0");
    }

    private static List<Reachable.Held> tracesOfAgents() {
        // The page and the record follow the passes at their leisure.
        Recorder.writeBeforeShutdown();
        StatusUpdater.get().refresh();
        // As the writer, so that no periodic pass changes what is being walked.
        return StateWriter.call(() -> Reachable.find(held -> held instanceof OneShotAgent
                || held instanceof Executor
                || held instanceof Ticket
                || held instanceof Launches.Launch
                || held instanceof String text && text.contains("rented-")));
    }

    private TestCloud cloud(String label, TestCloud.Template template) {
        TestCloud cloud = new TestCloud(label.isEmpty() ? "any" : label, label).of(template);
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
        farm.settle();
        for (int orders = -1; orders != jenkins.getNodes().size(); awaitConnections()) {
            orders = jenkins.getNodes().size();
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

    /** What Jenkins' timers do every ten seconds. */
    private void review() throws Exception {
        farm.settle();
        OtherCloud.review();
        farm.settle();
    }
}

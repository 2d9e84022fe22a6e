package io.jenkins.plugins.fairlane.queue;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.FreeStyleProject;
import hudson.model.Slave;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.engine.history.SavedMemory;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.hooks.Overlaps;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.testing.SeparateJenkins;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import jenkins.model.Jenkins;
import org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition;
import org.jenkinsci.plugins.workflow.cps.CpsFlowExecution;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.support.steps.input.InputAction;
import org.jenkinsci.plugins.workflow.support.steps.input.InputStepExecution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.junit.jupiter.InboundAgentExtension;
import org.jvnet.hudson.test.junit.jupiter.RealJenkinsExtension;
import org.yaml.snakeyaml.Yaml;

/** Jenkins runs in a JVM of its own here, which has none of the tests' steps, so builds stand still at {@code input}. */
class KillTest {

    @RegisterExtension
    private final RealJenkinsExtension controller = SeparateJenkins.withOnly(
                    "workflow-job", "pipeline-input-step", "instance-identity")
            .addPlugins("rivals/PrioritySorter.hpi", "rivals/leastload.hpi")
            .javaOptions("-Dhudson.model.Queue.Saver.DELAY_SECONDS=-1");

    @RegisterExtension
    private final InboundAgentExtension agents = new InboundAgentExtension();

    @Test
    void shouldKeepOptionsOrderLimitsAndHistoryThroughAKillBesideARivalSorterAndBalancer() throws Throwable {
        controller.startJenkins();
        InboundAgentExtension.Options agent = InboundAgentExtension.Options.newBuilder()
                .name("a1")
                .webSocket()
                .javaOptions(SeparateJenkins.QUICK_START)
                .skipStart()
                .build();
        agents.createAgent(controller, agent);
        controller.run(KillTest::configure);
        agents.start(controller, agent);
        controller.run(KillTest::fillTheQueue);
        long pid = controller.call(rule -> ProcessHandle.current().pid());
        Optional<ProcessHandle> process = ProcessHandle.of(pid);

        controller.stopJenkinsForcibly();
        process.orElseThrow().onExit().get();
        controller.startJenkins();

        controller.run(KillTest::drainTheQueue);
    }

    private static void configure(JenkinsRule rule) throws Exception {
        assertThat(FairlaneSettings.get().policy().enforced())
                .as("a first install")
                .isFalse();
        assertThat(rule.createWebClient()
                        .withJavaScriptEnabled(false)
                        .goTo("manage")
                        .getElementById("fl-observing")
                        .getTextContent())
                .contains("Priority Sorter", "Least Load", "Set the mode to enforce");
        rule.jenkins.setNumExecutors(0);
        Slave agent = (Slave) rule.jenkins.getNode("a1");
        agent.setNumExecutors(6);
        rule.jenkins.updateNode(agent);
        rule.jenkins.setNodes(rule.jenkins.getNodes());
        FairlaneSettings.get().apply(new Yaml().<Map<String, Object>>load("""
                mode: enforce
                backfill: none
                preemption: priority
                preemptAfterSeconds: 0
                pools: [{name: all, labels: a1, maxLoad: 10}]
                teams: [{name: capped, jobs: 'capped-*', maxExecutors: 1}]
                """));
    }

    private static void fillTheQueue(JenkinsRule rule) throws Exception {
        Overlaps.get().warn();
        assertThat(Problems.get().getMessages())
                .hasSize(2)
                .anyMatch(message -> message.contains("Priority Sorter"))
                .anyMatch(message -> message.contains("Least Load"));
        start(rule, "past", "");
        awaitRest(0, "past");
        proceed("past");
        awaitRest(0);
        start(rule, "capped-running", "load: 3");
        start(rule, "victim", "load: 6, priority: 'background', preemptible: true");
        awaitRest(0, "capped-running", "victim");
        start(rule, "capped-low", "priority: 'low'");
        queueFreestyle(rule, "saved");
        awaitRest(2, "capped-running", "victim");

        // The last periodic saves before the kill.
        Housekeeping.get().tidy();
        rule.jenkins.getQueue().save();

        queueFreestyle(rule, "unsaved");
        start(rule, "capped-high", "priority: 'high'");
        start(rule, "urgent", "load: 7, priority: 'urgent'");
        awaitRest(5, "capped-running", "victim cleans up");
        start(rule, "heavy", "load: 8");
        awaitRest(6, "capped-running", "victim cleans up");
        assertThat(Scheduler.get().report().plan().waits())
                .filteredOn(wait -> wait.reason().obstacle().capped())
                .hasSize(2);
    }

    private static void drainTheQueue(JenkinsRule rule) throws Exception {
        awaitRest(5, "capped-running", "victim cleans up");
        Snapshot snapshot = Scheduler.get().report().snapshot();
        assertThat(snapshot.running()).extracting(run -> run.task().load()).containsExactlyInAnyOrder(3, 6);
        assertThat(snapshot.waiting())
                .extracting(task -> task.job() + " " + task.spec().priority() + " " + task.load())
                .filteredOn(task -> !task.startsWith("saved"))
                .containsExactly("capped-low 4 1", "capped-high 2 1", "urgent 1 7", "heavy 3 8");
        assertThat(rule.jenkins
                        .getItemByFullName("saved", FreeStyleProject.class)
                        .isInQueue())
                .isTrue();
        assertThat(rule.jenkins
                        .getItemByFullName("unsaved", FreeStyleProject.class)
                        .isInQueue())
                .as("what Jenkins itself loses")
                .isFalse();
        SavedMemory memory = Scheduler.get().freeze().memory().get();
        assertThat(memory.jobs()).extracting(SavedMemory.Job::name).containsExactly("past");
        assertThat(memory.agents().get("a1").useByTeam()).isNotEmpty();

        proceed("victim");
        awaitRest(5, "capped-running", "urgent");
        proceed("urgent");
        awaitRest(5, "capped-running");
        proceed("capped-running");
        awaitRest(3, "capped-high", "heavy");
        proceed("capped-high");
        awaitRest(2, "capped-low", "heavy");
        proceed("heavy");
        awaitRest(1, "capped-low", "victim");
        proceed("capped-low");
        proceed("victim");
        for (WorkflowJob job : rule.jenkins.getAllItems(WorkflowJob.class)) {
            rule.assertBuildStatusSuccess(rule.waitForCompletion(job.getLastBuild()));
        }
        assertThat(Problems.get().fallbacks()).isZero();
    }

    private static void start(JenkinsRule rule, String name, String options) throws Exception {
        WorkflowJob job = rule.createProject(WorkflowJob.class, name);
        job.setDefinition(new CpsFlowDefinition(
                "withFairlane(%s) { node { try { input '%s' } catch (e) { input '%2$s cleans up'; throw e } } }"
                        .formatted(options, name),
                true));
        WorkflowRun run = job.scheduleBuild2(0).waitForStart();
        rule.waitForMessage("[Pipeline] node", run);
    }

    private static void queueFreestyle(JenkinsRule rule, String name) throws IOException {
        FreeStyleProject job = rule.createFreeStyleProject(name);
        job.setAssignedLabel(rule.jenkins.getLabel("absent"));
        job.scheduleBuild2(0);
    }

    private static void proceed(String job) throws Exception {
        inputs(Jenkins.get().getItemByFullName(job, WorkflowJob.class)).get(0).proceed(Map.of());
    }

    /** Waits for a pass that leaves so many tasks waiting and starts none, while exactly these inputs are pending. */
    private static void awaitRest(int waiting, String... messages) throws Exception {
        List<Object> expected = List.of(new TreeSet<>(List.of(messages)), messages.length, waiting, 0, Phase.NORMAL);
        long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(2);
        while (!state().equals(expected) && System.nanoTime() < deadline) {
            Thread.sleep(50);
        }
        assertThat(state()).as("inputs, running, waiting, starts and phase").isEqualTo(expected);
    }

    private static List<Object> state() throws Exception {
        Set<String> messages = new TreeSet<>();
        for (WorkflowJob job : Jenkins.get().getAllItems(WorkflowJob.class)) {
            for (InputStepExecution input : inputs(job)) {
                messages.add(input.getInput().getMessage());
            }
            // What a Pipeline's thread is in the middle of may not be on disk yet.
            if (job.getLastBuild().getExecution() instanceof CpsFlowExecution execution && job.isBuilding()) {
                execution.waitForSuspension();
            }
        }
        Jenkins.get().getQueue().maintain();
        PassReport report = Scheduler.get().report();
        Snapshot snapshot = report.snapshot();
        return List.of(
                messages,
                snapshot.running().size(),
                snapshot.waiting().size(),
                report.plan().starts().size(),
                snapshot.phase());
    }

    private static List<InputStepExecution> inputs(WorkflowJob job) throws Exception {
        InputAction action = job.getLastBuild().getAction(InputAction.class);
        return action == null ? List.of() : action.getExecutions();
    }
}

package io.jenkins.plugins.fairlane.store;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.BulkChange;
import hudson.EnvVars;
import hudson.ExtensionList;
import hudson.cli.CLICommandInvoker;
import hudson.model.FreeStyleProject;
import hudson.model.Node;
import hudson.triggers.TimerTrigger;
import io.jenkins.plugins.fairlane.cloud.OneShotAgent;
import io.jenkins.plugins.fairlane.cloud.TestCloud;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import io.jenkins.plugins.fairlane.status.StatusUpdater;
import io.jenkins.plugins.fairlane.testing.ChangedAnswers;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jenkins.model.JenkinsLocationConfiguration;
import org.apache.commons.io.FileUtils;
import org.htmlunit.HttpMethod;
import org.htmlunit.WebRequest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.EndOfTestListener;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.junit.jupiter.JenkinsSessionExtension;

/**
 * Writes target/home-sample: a Jenkins home that holds everything Fairlane stores, with builds in mid-flight. Its name
 * keeps it out of the ordinary tests; see docs/architecture.md.
 */
class HomeSample {
    /** Leaves out keys, plugins, workspaces and other plugins' settings. */
    private static final Pattern KEPT =
            Pattern.compile("(config|queue|.*FairlaneSettings|.*FlowExecutionList)\\.xml|fairlane-.*|(jobs|nodes)/.*");

    static {
        // Agents and running blocks store paths within the home.
        System.setProperty("java.io.tmpdir", "/tmp/jenkins");
    }

    @RegisterExtension
    private final JenkinsSessionExtension sessions = new JenkinsSessionExtension();

    @Test
    void write() throws Throwable {
        // A running block stores its environment.
        EnvVars.masterEnvVars.clear();
        sessions.then(HomeSample::fill);
        Path home = sessions.getHome().toPath();
        Path sample = Path.of("target/home-sample");
        FileUtils.deleteDirectory(sample.toFile());
        // The record names a machine by this, and the built-in node is measured before the test begins.
        Path bootId = Path.of("/proc/sys/kernel/random/boot_id");
        String machine = Files.exists(bootId) ? Files.readString(bootId).strip() : "controller";
        try (Stream<Path> files = Files.walk(home)) {
            for (Path file : files.filter(Files::isRegularFile)
                    .map(home::relativize)
                    .filter(one -> KEPT.matcher(one.toString()).matches())
                    .toList()) {
                String text = Files.readString(home.resolve(file), StandardCharsets.ISO_8859_1);
                assertThat(text)
                        .as("%s", file)
                        .doesNotContain(System.getProperty("user.dir"), System.getProperty("java.home"), "localhost");
                FileUtils.write(
                        sample.resolve(file).toFile(),
                        text.replace(machine, "controller"),
                        StandardCharsets.ISO_8859_1);
            }
        }
    }

    private static void fill(JenkinsRule rule) throws Exception {
        JenkinsLocationConfiguration.get().setUrl("https://jenkins.example.org/");
        rule.jenkins.setJDKs(List.of());
        rule.jenkins.setCrumbIssuer(null);
        TestFarm farm = new TestFarm(rule).policy("""
                preemption: priority
                preemptAfterSeconds: 0
                resources: [{name: rig, total: 1}]
                sizing: 'off'
                pools: [{name: pods, cloud: k8s, totalLoad: 4}, {name: measured, labels: sized-1, sizing: guard}]
                teams: [{name: data, jobs: 'data/**', maxExecutors: 1}]
                rules: [{jobs: '**', cause: timer, priority: background}]
                """);
        farm.agent("linux-1", 2, "linux", 4);
        farm.agent("lab-1", 8, "lab");
        farm.agent(OneShotAgent.HOST, 1, "").setMode(Node.Mode.EXCLUSIVE);

        ChangedAnswers.agent(farm, "sized-1", ChangedAnswers.ofMachine("machine-1", false));
        farm.awaitRebuild();
        CLICommandInvoker.Result drain = new CLICommandInvoker(rule, "fairlane-drain")
                .invokeWithArgs("sized-1", "--until", "30s", "--reason", "Upgrade");
        assertThat(drain.returnCode()).as(drain.stderr()).isZero();
        farm.freestyle("web/done", "sized-1", "");
        StatusUpdater.get().refresh();
        farm.advance(30);
        farm.advance(20);
        farm.finish("web/done");

        holdLimits(farm);
        // The cloud stays out of config.xml, like one from JCasC, so that the sample outlives changes of its class.
        try (BulkChange unsaved = new BulkChange(rule.jenkins)) {
            rule.jenkins.clouds.add(new TestCloud("k8s", "pod").cap(3));
            unsaved.abort();
        }
        for (String pod : List.of("a", "b", "c")) {
            block(farm, "pods/" + pod, "pod-" + pod, "load: 2");
        }
        giveWay(farm);
        farm.advance(10);
        StatusUpdater.get().refresh();
        for (FreeStyleProject job : rule.jenkins.getAllItems(FreeStyleProject.class)) {
            job.getBuildersList().replaceBy(List.of());
        }
        for (Node agent : rule.jenkins.getNodes()) {
            agent.save();
        }

        assertThat(farm.report().snapshot().waiting())
                .extracting(Task::job)
                .containsExactlyInAnyOrder(
                        "web/nightly",
                        "web/release",
                        "web/child",
                        "lab/high",
                        "lab/promoted",
                        "data/second",
                        "web/deploy",
                        "pods/c");
        assertThat(Scheduler.get().freeze().memory().get().nominations()).hasSize(1);
        assertThat(Problems.get().getMessages()).isEmpty();
        // The test harness would disconnect the agents before Jenkins stops, and no room is kept on one that is
        // offline.
        ExtensionList<EndOfTestListener> harness = ExtensionList.lookup(EndOfTestListener.class);
        harness.removeAll(List.copyOf(harness));
    }

    /** A freestyle build has given way to the release, and a block is still cleaning up for it. */
    private static void giveWay(TestFarm farm) throws Exception {
        farm.pipeline("web/victim", """
                @Priority('low') _
                withFairlane(preemptible: true, load: 3) {
                    node('linux') { try { input 'work' } finally { input 'clean-up' } }
                }""");
        farm.freestyleJob("web/nightly", "linux", "preemptible: true")
                .scheduleBuild2(0, new TimerTrigger.TimerTriggerCause());
        farm.settle();
        farm.advance(30);
        block(farm, "web/release", "linux", "priority: 'urgent', load: 4");
        farm.freestyleJob("web/child", "linux", "");
        farm.pipeline("web/parent", "withFairlane(priority: 'high') { build 'child' }");
    }

    /** Tasks wait beside idle executors for a resource, a team's cap and maxBuilds. */
    private static void holdLimits(TestFarm farm) throws Exception {
        farm.pipeline("lab/holder", "withFairlane(resources: 'rig') { node('lab') { node('lab') { input 'work' } } }");
        farm.freestyle("lab/high", "lab", "resources: rig, priority: high");
        block(farm, "lab/promoted", "lab", "resources: 'rig', priority: 'background'");
        long promoted = Stream.of(farm.rule().jenkins.getQueue().getItems())
                .filter(item -> "promoted".equals(item.task.getOwnerTask().getName()))
                .findFirst()
                .orElseThrow()
                .getId();
        try (JenkinsRule.WebClient client = farm.rule().createWebClient()) {
            client.getPage(new WebRequest(
                    URI.create(farm.rule().getURL() + "fairlane/runNext?id=" + promoted)
                            .toURL(),
                    HttpMethod.POST));
        }
        block(farm, "data/first", "sized-1", "load: 2");
        block(farm, "data/second", "lab", "load: 2");
        for (int build = 0; build < 2; build++) {
            farm.pipeline("web/deploy", "properties([fairlane(maxBuilds: 1)]); node('lab') { input 'work' }");
        }
    }

    private static void block(TestFarm farm, String job, String label, String options) throws Exception {
        farm.pipeline(job, "withFairlane(%s) { node('%s') { input 'work' } }".formatted(options, label));
    }
}

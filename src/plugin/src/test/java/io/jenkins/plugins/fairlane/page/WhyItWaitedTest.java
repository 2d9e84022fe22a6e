package io.jenkins.plugins.fairlane.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import hudson.model.FreeStyleBuild;
import hudson.model.FreeStyleProject;
import hudson.model.Item;
import hudson.model.Node;
import hudson.model.Run;
import hudson.plugins.buildblocker.BuildBlockerProperty;
import hudson.slaves.OfflineCause;
import io.jenkins.plugins.fairlane.cloud.OneShotAgent;
import io.jenkins.plugins.fairlane.cloud.TestCloud;
import io.jenkins.plugins.fairlane.status.BuildWaits;
import io.jenkins.plugins.fairlane.status.StatusUpdater;
import io.jenkins.plugins.fairlane.testing.QuickPipelines;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** What builds and the metrics tell of waits that have ended, and of those that go on. */
@ExtendWith(QuickPipelines.class)
class WhyItWaitedTest extends SecuredFarm {
    private static final String BUSY = "waits for an executor on an agent labelled linux";

    @Test
    void shouldTellEachReasonAndWhoHadTheAgentsAsFarAsTheReaderMayKnow() throws Exception {
        farm.policy("teams: [{name: '<b>ops', jobs: 'covert/**'}]").agent("a1", 2, "linux");
        farm.agent("m1", 1, "mac");
        farm.freestyle("elsewhere/mac", "mac", "");
        FreeStyleBuild prompt = farm.freestyle("secret/first", "linux", "").waitForStart();
        farm.block("web/test", "linux", "");
        farm.freestyle("covert/deploy", "linux", "priority: 1");
        Future<FreeStyleBuild> late = farm.freestyle("web/late", "linux", "");
        pass(60);
        farm.finish("secret/first");
        pass(120);
        jenkins.getComputer("a1").setTemporaryOfflineCause(new OfflineCause.ByCLI("test"));
        pass(20);
        jenkins.getComputer("a1").setTemporaryOfflineCause(null);
        pass(100);
        farm.finishAll();
        FreeStyleBuild build = late.get();
        build.reload();
        grants.grant(Item.READ)
                .onPaths("web", "web/late", "web/test")
                .to("reader")
                .grant(Item.DISCOVER)
                .everywhere()
                .to("reader");

        assertThat(admin.readsAt(build.getUrl(), "#fl-waited summary, #fl-waited dt, #fl-waited dd, #fl-waited p"))
                .containsExactly(
                        "This task waited 5 min 0 sec",
                        "4 min 40 sec",
                        BUSY,
                        "20 sec",
                        "waits because every agent labelled linux that could take it is offline",
                        "Its agents' busy time went to: web 50%, <b>ops 40%, secret 10%.",
                        "Among the builds that had them: web » test #1, covert » deploy #1, secret » first #1.");
        assertThat(reader.readsAt(build.getUrl(), "#fl-waited p"))
                .containsExactly(
                        "Its agents' busy time went to: web 50%, <b>ops 40%, other teams 10%.",
                        "Among the builds that had them: web » test #1.");
        assertThat(reader.readsAt(build.getUrl(), "#fl-waited a[href$='/job/web/job/test/1/']"))
                .hasSize(1);
        JsonNode api = new ObjectMapper().readTree(reader.get("../" + build.getUrl() + "api/json"));
        assertThat(api.findValue("waits").toString())
                .contains("\"seconds\":300.0", "\"name\":\"(other)\"", "job/web/job/test/1/", BUSY);
        for (String path : List.of("", "api/json?depth=5", "api/xml?depth=5", "console", "../api/json?depth=5")) {
            assertThat(reader.get("../" + build.getUrl() + path))
                    .as(path)
                    .doesNotContain("secret", "covert", "elsewhere");
        }
        assertThat(BuildWaits.of(prompt)).isNull();
        assertThat(admin.readsAt(prompt.getUrl(), "#fl-waited")).isEmpty();
    }

    @Test
    void shouldTellOfEachBlockThatWaitedAlsoIfItNeverStarted() throws Exception {
        farm.agents(1, 1, "linux");
        farm.freestyle("busy", "linux", "");
        WorkflowRun run = farm.pipeline("stages", """
                stage('Build') { node('linux') { gate 'build' } }
                stage('Quick') { node('linux') { gate 'quick' } }
                stage('Test') { withFairlane(maxWaitSeconds: 200) { node('mac') {} } }""");
        pass(90);
        farm.finish("busy");
        farm.freestyle("between", "linux", "");
        farm.finish("build");
        pass(29);
        farm.finish("between");
        farm.finish("quick");
        pass(200);
        rule.waitForCompletion(run);

        assertThat(admin.readsAt(run.getUrl(), "#fl-waited summary"))
                .containsExactly("Test waited 3 min 20 sec", "Build waited 1 min 30 sec");
        assertThat(admin.readsAt(run.getUrl(), "#fl-waited dd"))
                .containsExactly("can never start: there is no agent labelled mac that would take it", BUSY);
        assertThat(admin.readsAt(run.getUrl(), "#fl-waited a")).containsExactly("busy #1");
    }

    @Test
    void shouldKeepOnlyTheLongestWaitsOfManyBlocks() throws Exception {
        farm.agents(1, 1, "");
        WorkflowRun run = farm.pipeline("wide", TestFarm.parallel("gate", 24));
        for (int block = 0; block < 24; block++) {
            pass(30);
            farm.finish(farm.running().keySet().iterator().next());
        }

        BuildWaits stored = BuildWaits.of(rule.waitForCompletion(run));
        assertThat(stored.waits()).hasSize(20).allMatch(wait -> wait.seconds() >= 4 * 30);
        assertThat(admin.readsAt(run.getUrl(), "#fl-waited-more"))
                .containsExactly("Shorter waits that are not shown: 3.");
    }

    @Test
    void shouldTellOfBlockedTimeWithoutAnotherPluginsWords() throws Exception {
        farm.agents(1, 2, "linux");
        farm.freestyle("secret", "linux", "");
        WorkflowJob serial = farm.pipelineJob("serial", "node('linux') { gate 'serial' + BUILD_NUMBER }");
        serial.setConcurrentBuild(false);
        serial.scheduleBuild2(0).waitForStart();
        farm.settle();
        Future<WorkflowRun> second = serial.scheduleBuild2(0);
        FreeStyleProject shy = farm.freestyleJob("shy", "linux", "priority: 5");
        shy.addProperty(new BuildBlockerProperty(true, "GLOBAL", "DISABLED", "secret"));
        Future<FreeStyleBuild> blocked = shy.scheduleBuild2(0);
        farm.freestyle("urgent", "linux", "priority: 1");
        pass(100);
        assertThat(metrics("oldest_wait_seconds")).containsExactly(" 100");
        farm.finish("serial1");
        pass(40);
        farm.finish("secret");
        pass(10);
        farm.finishAll();

        assertThat(reasons(second.get()))
                .containsExactly(
                        Map.entry("waits for an earlier build of its job to end", 100.0), Map.entry(BUSY, 40.0));
        assertThat(reasons(blocked.get()))
                .containsExactly(Map.entry("is blocked by Jenkins or another plugin", 140.0), Map.entry(BUSY, 10.0));
        assertThat(metrics("label_wait_seconds_sum"))
                .as("the time for which they were free to run")
                .containsExactly("{label=\"linux\"} 150");
    }

    @Test
    void shouldGiveNoReasonOfItsOwnForTimesInWhichItDidNotDecide() throws Exception {
        farm.agents(1, 1, "linux");
        farm.freestyle("busy", "linux", "");
        Future<FreeStyleBuild> late = farm.freestyle("late", "linux", "");
        pass(10);
        farm.policy("mode: 'off'");
        pass(20);
        farm.policy("mode: observe");
        pass(30);
        farm.finishAll();

        assertThat(reasons(late.get()))
                .containsExactly(
                        Map.entry(BUSY, 10.0),
                        Map.entry("waits for a reason that Fairlane did not note", 20.0),
                        Map.entry("is left to Jenkins, because Fairlane enforces on none of its agents", 30.0));
    }

    @Test
    void shouldCountPodsTogetherWhateverTheirLabels() throws Exception {
        farm.agent(OneShotAgent.HOST, 1, "").setMode(Node.Mode.EXCLUSIVE);
        jenkins.clouds.add(new TestCloud("k8s", "pod").cap(1));
        farm.freestyle("red/one", "pod-secret-1", "");
        farm.freestyle("red/two", "pod-secret-2", "");
        Future<FreeStyleBuild> last = farm.freestyle("red/three", "pod-secret-3", "");
        pass(40);
        assertThat(metrics("label_waiting_tasks")).containsExactly("{label=\"(cloud k8s)\"} 2");
        farm.finish("red/one");
        pass(60);
        farm.finishAll();

        assertThat(reasons(last.get())).containsExactly(Map.entry("is in line for cloud k8s", 100.0));
        assertThat(BuildWaits.of(last.get()).waits().get(0).builds()).containsExactly("red/two#1", "red/one#1");
        assertThat(metrics("label_wait_seconds_sum")).containsExactly("{label=\"(cloud k8s)\"} 140");
        assertThat(admin.get("metrics")).doesNotContain("secret");
    }

    @Test
    void shouldMeasureWaitsByLabelAndPool() throws Exception {
        farm.policy("pools: [{name: macs, labels: mac}, {name: gone, labels: aix}, {name: unused, labels: bsd}]");
        farm.agent("m1", 1, "mac arm");
        farm.agent("l1", 1, "linux");
        farm.freestyle("first", "mac", "");
        farm.freestyle("second", "mac", "");
        pass(400);
        farm.freestyle("third", "mac && arm", "");
        farm.freestyle("lost", "aix", "");
        farm.freestyle("any", "", "");
        farm.finish("first");
        pass(50);

        assertThat(metrics("label_oldest_wait_seconds"))
                .containsExactly(
                        "{label=\"(any)\"} 0", "{label=\"aix\"} 50", "{label=\"mac\"} 0", "{label=\"mac&&arm\"} 50");
        assertThat(metrics("pool_oldest_wait_seconds"))
                .containsExactly("{pool=\"\"} 0", "{pool=\"gone\"} 50", "{pool=\"macs\"} 50", "{pool=\"unused\"} 0");
        assertThat(metrics("pool_waiting_tasks")).contains("{pool=\"macs\"} 1", "{pool=\"unused\"} 0");
        assertThat(metrics("pool_wait_seconds_bucket"))
                .contains(
                        "{pool=\"macs\",le=\"300\"} 1",
                        "{pool=\"macs\",le=\"600\"} 2",
                        "{pool=\"macs\",le=\"1800\"} 2",
                        "{pool=\"unused\",le=\"+Inf\"} 0");
        assertThat(metrics("label_wait_seconds_sum")).contains("{label=\"mac\"} 400");

        farm.policy("mode: 'off'");
        assertThat(admin.get("metrics")).contains("label_wait_seconds_sum").doesNotContain("oldest_wait");
    }

    @Test
    void shouldLetNoFloodOfLabelsCrowdOutALastingOne() throws Exception {
        farm.agent("a1", 1, "linux mac");
        farm.freestyle("busy", "", "");
        List<String> atoms = List.of("linux", "mac", "a1", "!a1");
        Stream<String> generated = IntStream.range(0, 120).mapToObj(i -> "secret_" + i);
        Stream<String> composed = IntStream.range(0, 60)
                .mapToObj(i -> String.join("||", atoms.get(i % 4), atoms.get(i / 4 % 4), atoms.get(i / 16)));
        String labels = Stream.concat(generated, composed).collect(Collectors.joining(" ", "", " linux||secret_0"));
        farm.pipeline("flood", """
                def branches = [:]
                for (label in '%s'.tokenize()) {
                    def own = label
                    branches[own] = { node(own) {} }
                }
                parallel branches""".formatted(labels));
        assertThat(metrics("label_waiting_tasks")).hasSize(2 + 50).contains("{label=\"(other)\"} 131");

        farm.freestyle("late", "mac", "");

        assertThat(metrics("label_waiting_tasks")).hasSize(3 + 50).contains("{label=\"mac\"} 1");
        assertThat(reader.get("metrics")).doesNotContain("secret");
    }

    @Test
    void shouldOpenWhatABuildHasStored() throws Exception {
        farm.agents(1, 1, "");
        FreeStyleBuild build = farm.freestyle("web/test", "", "").waitForStart();
        farm.finishAll();

        build.addAction((BuildWaits)
                Run.XSTREAM2.fromXML(Files.readString(Path.of("src/test/resources/stored/v4/build-waits.xml"))));

        assertThat(admin.readsAt(build.getUrl(), "#fl-waited details"))
                .singleElement()
                .asString()
                .contains("Build waited 6 min 40 sec", "5 min 0 sec", "restarts", "data 60%, ops 40%");
        assertThat(BuildWaits.of(build).waits().get(0).builds()).containsExactly("data/busy#1", "ops/first#1");
    }

    /** Lets time pass once the status has seen how things stand, as it does every few seconds on the real clock. */
    private void pass(double seconds) throws Exception {
        farm.settle();
        StatusUpdater.get().refresh();
        farm.advance(seconds);
    }

    private static Map<String, Double> reasons(Run<?, ?> run) {
        assertThat(BuildWaits.of(run).waits()).hasSize(1);
        return BuildWaits.of(run).waits().get(0).reasons();
    }

    private List<String> metrics(String name) throws Exception {
        StatusUpdater.get().refresh();
        return reader.get("metrics")
                .lines()
                .filter(line -> line.matches("fairlane_" + name + "[ {].*"))
                .map(line -> line.substring(("fairlane_" + name).length()))
                .toList();
    }
}

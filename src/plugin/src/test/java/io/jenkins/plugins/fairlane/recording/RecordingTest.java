package io.jenkins.plugins.fairlane.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.ObjectMapper;
import hudson.ExtensionList;
import hudson.model.FreeStyleProject;
import hudson.model.Item;
import hudson.model.Node;
import hudson.model.ParametersDefinitionProperty;
import hudson.model.Queue;
import hudson.model.StringParameterDefinition;
import hudson.model.queue.QueueListener;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.engine.pass.Pass;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.replay.Replay;
import io.jenkins.plugins.fairlane.engine.replay.ReplayInput;
import io.jenkins.plugins.fairlane.engine.replay.Run;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioReader;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioTask;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.report.record.RecordedRun;
import io.jenkins.plugins.fairlane.settings.MaxLoadProperty;
import io.jenkins.plugins.fairlane.testing.FarmTest;
import io.jenkins.plugins.fairlane.testing.Patience;
import io.jenkins.plugins.fairlane.testing.TestClock;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import jenkins.model.Jenkins;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.jvnet.hudson.test.MockAuthorizationStrategy;
import org.jvnet.hudson.test.TestExtension;

class RecordingTest extends FarmTest {
    private void queueBuildsThatCompete() throws Exception {
        farm.policy(
                "{resources: [{name: rig, total: 1}, {name: gpu}], upperBound: 1, pools: [{name: linux, labels: a1 a2, maxLoad: 10}], rules: [{jobs: 'ops/**', priority: 1}]}");
        farm.agents(2, 2, "");
        MaxLoadProperty gpu = new MaxLoadProperty(null);
        gpu.setResources("gpu");
        jenkins.getNode("a1").getNodeProperties().add(gpu);
        farm.agent("special", 1, "").setMode(Node.Mode.EXCLUSIVE);
        FreeStyleProject withSecret = farm.freestyleJob("data/child", "", "load: 4");
        withSecret.addProperty(new ParametersDefinitionProperty(new StringParameterDefinition("TOKEN", "hunter2")));
        farm.pipeline("web/app", """
                withFairlane(load: 6) { node('linux') { gate 'compile' } }
                gate 'between'
                parallel unit: { node { gate 'unit' }; node { gate 'report' } },
                         slow: { withFairlane(load: 8) { node('linux') { gate 'slow' } } }
                node { gate 'before'; build 'data/child'; gate 'after' }""");
        farm.advance(5);
        farm.freestyle("data/etl", "linux", "load: 7, resources: rig");
        farm.advance(5);
        farm.freestyle("data/big", "linux", "load: 10");
        farm.advance(5);
        farm.freestyle("ops/fix", "", "load: 9");
        farm.advance(5);
        farm.block("web/small", "", "load: 2, resources: [rig: 1, gpu: 1]");
    }

    private void finishInTurn() throws Exception {
        for (int step = 1; !farm.running().isEmpty(); step++) {
            String longest = farm.started().stream()
                    .filter(farm.running()::containsKey)
                    .findFirst()
                    .orElseThrow();
            farm.advance(10 + step);
            if ("data/etl".equals(longest)) {
                farm.fail(longest);
            } else {
                farm.finish(longest);
            }
            if ("after".equals(farm.started().get(farm.started().size() - 1))
                    && farm.running().containsKey("after")) {
                farm.freestyle("data/whole" + step, "", "exclusive: true");
            }
        }
    }

    private String download() throws Exception {

        jenkins.setSecurityRealm(farm.rule().createDummySecurityRealm());
        jenkins.setAuthorizationStrategy(new MockAuthorizationStrategy()
                .grant(Jenkins.ADMINISTER)
                .everywhere()
                .to("admin")
                .grant(Jenkins.READ, Item.READ)
                .everywhere()
                .to("reader"));
        farm.rule().createWebClient().withBasicCredentials("reader").assertFails("fairlane/scenario/", 403);
        return farm.rule()
                .createWebClient()
                .withBasicCredentials("admin")
                .withRedirectEnabled(false)
                .goTo("fairlane/scenario", "application/json")
                .getWebResponse()
                .getContentAsString();
    }

    @Test
    void shouldDownloadAScenarioThatReplaysToTheSameStarts() throws Exception {
        queueBuildsThatCompete();
        finishInTurn();
        List<String> real = ExtensionList.lookupSingleton(Starts.class).starts;

        String file = download();
        Scenario scenario = ScenarioReader.read(new ObjectMapper().readValue(file, Object.class));
        List<Run> replayed =
                new Replay(ReplayInput.of(scenario), Pass::plan).run().runs();

        assertThat(replayed)
                .extracting(run -> run.task().id() + " on " + run.agent() + " at " + run.start())
                .containsExactlyInAnyOrderElementsOf(real);
        assertThat(replayed)
                .hasSizeGreaterThan(10)
                .anyMatch(run -> run.start() > run.task().submitted());
        assertThat(replayed)
                .filteredOn(run -> run.outcome() == Outcome.FAILED)
                .extracting(run -> run.task().job())
                .containsExactly("data/etl");
        assertThat(scenario.tasks())
                .filteredOn(task -> task.after().size() == 2)
                .as("the block after both branches")
                .hasSize(1);
        assertThat(file).contains("\"rig\" : 1", "\"gpu\" : 1", "2027-01-15T08:00:00Z");
        assertThat(file).doesNotContain("hunter2", "TOKEN");
    }

    @Test
    void shouldRecordInObserveModeButNotWhileOff() throws Exception {
        farm.agents(1, 1, "");
        for (String mode : List.of("observe", "off", "enforce")) {
            farm.policy("mode: '" + mode + "'").freestyle(mode, "", "");
            farm.finish(mode);
        }

        List<String> jobs = new ArrayList<>();
        Recorder.get().read(entry -> Optional.ofNullable(entry.run()).ifPresent(run -> jobs.add(run.job())));

        assertThat(jobs).containsExactly("observe", "enforce");
        assertThat(RecordedUsage.caveats(new Days(Days.today(), Days.today())))
                .contains("2027-01-15: Fairlane was off, or did not run.");
    }

    @Test
    void shouldKnowTheWaitsOfTasksThatWereCancelledTimedOutOrStillWait() throws Exception {
        farm.agents(1, 1, "").freestyle("holder", "", "");
        Future<?> cancelled = farm.freestyle("cancelled", "", "");
        farm.block("impatient", "", "maxWaitSeconds: 200");
        farm.freestyle("waits", "", "");
        farm.freestyle("holder", "", "");
        farm.freestyleJob("quiet", "", "").scheduleBuild2(3600).cancel(true);
        farm.advance(100);
        cancelled.cancel(true);
        farm.advance(100);
        Patience.await("the timeout", () -> jenkins.getQueue().getItems().length == 2);
        farm.advance(100);

        List<RecordedRun> runs = new ArrayList<>(Recorder.get().unfinished());
        Recorder.get().read(entry -> Optional.ofNullable(entry.run()).ifPresent(runs::add));

        assertThat(runs)
                .extracting(RecordedRun::job, RecordedRun::waited, RecordedRun::seconds, RecordedRun::belongsToABuild)
                .containsExactlyInAnyOrder(
                        tuple("holder", 0.0, 300.0, true),
                        tuple("holder", 300.0, 0.0, false),
                        tuple("waits", 300.0, 0.0, false),
                        tuple("cancelled", 100.0, 0.0, false),
                        tuple("impatient", 200.0, 0.0, true));
    }

    @Test
    void shouldRecordAnAgentThatWasAddedWhileNothingCouldBeWritten() throws Exception {
        farm.awaitRebuild();
        Path folder = jenkins.getRootDir().toPath().resolve(RecordFiles.FOLDER);
        Recorder.writeBeforeShutdown();
        FileUtils.deleteDirectory(folder.toFile());
        Files.createFile(folder);
        farm.agents(1, 1, "");
        Recorder.writeBeforeShutdown();
        assertThat(Problems.get().getMessages()).singleElement().asString().contains("has a gap");
        Problems.get().doClear();

        Files.delete(folder);
        farm.freestyle("job", "", "");
        farm.finish("job");

        Scenario scenario = ScenarioReader.read(new ObjectMapper().readValue(download(), Object.class));
        assertThat(scenario.agents()).extracting(entry -> entry.agent().name()).containsExactly("a1");
        assertThat(scenario.tasks()).extracting(ScenarioTask::job).containsExactly("job");
    }

    @Test
    void shouldSayHowManyEntriesOverflowedWhileTheDiskHung() throws Exception {
        farm.agents(1, 1, "").freestyle("job", "", "");
        Running run = farm.report().snapshot().running().iterator().next();
        Ticket ticket = farm.report().tickets().get(run.task().id());
        Recorder recorder = Recorder.get();

        synchronized (recorder) {
            Recorder.writeBeforeShutdown();
            for (int i = 0; i < Recorder.MOST_UNWRITTEN + 3; i++) {
                recorder.ended(ticket, run, Outcome.DONE, TestClock.START);
            }
        }
        Recorder.writeBeforeShutdown();

        assertThat(Problems.get().getMessages()).singleElement().asString().contains("has a gap: 3 entries");
        assertThat(RecordedUsage.caveats(Days.ALL)).contains("2027-01-15: the record has lost entries.");
        Problems.get().doClear();
    }

    /** Notes the starts as Jenkins makes them. */
    @TestExtension
    public static final class Starts extends QueueListener {
        final List<String> starts = new CopyOnWriteArrayList<>();

        @Override
        public void onLeft(Queue.LeftItem item) {
            if (!item.isCancelled() && Ticket.of(item) != null) {
                String agent = item.outcome
                        .getPrimaryWorkUnit()
                        .getExecutor()
                        .getOwner()
                        .getName();
                starts.add(Ticket.of(item).id() + " on " + agent + " at "
                        + (SchedulerClock.get().now() - TestClock.START));
            }
        }
    }
}

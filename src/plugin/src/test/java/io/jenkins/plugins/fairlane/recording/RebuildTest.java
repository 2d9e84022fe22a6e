package io.jenkins.plugins.fairlane.recording;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.FreeStyleProject;
import hudson.model.Label;
import hudson.model.Result;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import io.jenkins.plugins.fairlane.report.record.RecordedRun;
import io.jenkins.plugins.fairlane.report.usage.Audience;
import io.jenkins.plugins.fairlane.report.usage.Grouping;
import io.jenkins.plugins.fairlane.report.usage.Totals;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.testing.Patience;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.junit.jupiter.JenkinsSessionExtension;

/** Builds that ran while Fairlane was off stand for those from before it was installed. */
class RebuildTest {
    @RegisterExtension
    private final JenkinsSessionExtension sessions = new JenkinsSessionExtension();

    @Test
    void shouldLearnFromPastBuildsOnceAndInventNothing() throws Throwable {
        sessions.then(RebuildTest::buildWhileOff);
        Path home = sessions.getHome().toPath();
        FileUtils.deleteDirectory(home.resolve(RecordFiles.FOLDER).toFile());
        sessions.then(rule -> {
            FairlaneSettings.get().apply(Map.of());
            Patience.await("the rebuild", Rebuild.get()::isFinished);
            assertThat(Rebuild.get().summary()).endsWith("Builds read: 3. Skipped as unreadable: 1.");

            Scenario scenario = RecordedScenario.of(Days.ALL, 100, Set.of());
            assertThat(scenario.tasks())
                    .extracting(task -> task.build() + " " + task.block() + " " + task.label()
                            + (task.recorded().submit() == null ? " ?" : ""))
                    .containsExactly(
                            "web/old#1  a1 ?",
                            "web/old#3  a1 ?",
                            "data/etl#1 load linux",
                            "data/etl#1 load/node linux",
                            "data/etl#1  gone",
                            "data/etl#1  nowhere");
            assertThat(scenario.tasks().get(4).isReplayed()).isFalse();
            assertThat(scenario.tasks().get(5).queueing().cancelAfter())
                    .isPositive()
                    .isFinite();
            assertThat(scenario.tasks().get(3).parent())
                    .isEqualTo(scenario.tasks().get(2).id());
            assertThat(scenario.incomplete()).isNotEmpty();
            assertThat(RecordedUsage.caveats(Days.ALL))
                    .singleElement()
                    .asString()
                    .endsWith("lost builds before Fairlane read them (web/old).");
            List<RecordedRun> runs = new ArrayList<>();
            Recorder.get().read(entry -> Optional.ofNullable(entry.run()).ifPresent(runs::add));
            assertThat(runs)
                    .filteredOn(run -> run.details().paused() > 0.9)
                    .extracting(RecordedRun::block)
                    .containsExactly("load");
            assertThat(runs)
                    .filteredOn(run -> run.outcome() == Outcome.FAILED)
                    .extracting(RecordedRun::agent)
                    .containsExactly("gone");
            assertThat(Scheduler.get().freeze().memory().get().jobs())
                    .extracting(job -> job.name()
                            + job.blocks().stream()
                                    .map(block ->
                                            block.name() + ":" + block.latest().size())
                                    .sorted()
                                    .toList())
                    .containsExactlyInAnyOrder("web/old[:2]", "data/etl[load/node:1, load:1]");
        });
        sessions.then(rule -> {
            Patience.await("its state", Rebuild.get()::isFinished);
            Map<String, Totals> teams =
                    RecordedUsage.of(Days.ALL, Audience.ADMINISTRATOR).by(Grouping.TEAM);
            assertThat(List.of(
                            teams.get("web").tasks(),
                            teams.get("web").unknownWaits(),
                            teams.get("data").builds(),
                            teams.get("data").waits().count()))
                    .containsExactly(2L, 2L, 1L, 4L);
            assertThat(Problems.get().getMessages()).isEmpty();
        });
    }

    private static void buildWhileOff(JenkinsRule rule) throws Exception {
        TestFarm farm = new TestFarm(rule);
        farm.awaitRebuild();
        farm.policy("mode: 'off'").agents(1, 2, "linux").agent("gone", 1, "");
        FreeStyleProject job = farm.job(FreeStyleProject.class, "web/old");
        job.setAssignedLabel(Label.get("linux"));
        for (int build = 0; build < 3; build++) {
            rule.buildAndAssertSuccess(job);
        }
        job.setAssignedLabel(Label.get("mac"));
        rule.buildAndAssertStatus(Result.FAILURE, farm.pipelineJob("data/etl", """
stage('load') { node('linux') { sleep 1; node('linux') { echo 'inner' } } }
try { node('gone') { error 'broken' } } finally {
  try { timeout(time: 500, unit: 'MILLISECONDS') { node('nowhere') {} } } catch (timedOut) {}
}"""));
        rule.jenkins.removeNode(rule.jenkins.getNode("gone"));
        Files.writeString(job.getBuildByNumber(2).getRootDir().toPath().resolve("build.xml"), "<build");
    }
}

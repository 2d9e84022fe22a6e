package io.jenkins.plugins.fairlane.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import hudson.Util;
import hudson.matrix.AxisList;
import hudson.matrix.MatrixProject;
import hudson.matrix.TextAxis;
import hudson.model.Cause;
import hudson.model.Job;
import hudson.model.ParametersDefinitionProperty;
import hudson.model.Run;
import hudson.model.StringParameterDefinition;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.preemption.PreemptionBadge;
import io.jenkins.plugins.fairlane.report.record.RecordedRun;
import io.jenkins.plugins.fairlane.report.usage.Audience;
import io.jenkins.plugins.fairlane.report.usage.Grouping;
import io.jenkins.plugins.fairlane.report.usage.Totals;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.status.StatusUpdater;
import io.jenkins.plugins.fairlane.testing.Patience;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import jenkins.model.lazy.LazyBuildMixIn;
import org.apache.commons.io.FileUtils;
import org.jenkinsci.plugins.workflow.flow.FlowExecutionList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.junit.jupiter.JenkinsSessionExtension;

class HarmlessReadingTest {
    @RegisterExtension
    private final JenkinsSessionExtension sessions = new JenkinsSessionExtension();

    @Test
    void shouldChangeNoFileAndWakeNoBuild() throws Throwable {
        sessions.then(rule -> {
            TestFarm farm = new TestFarm(rule);
            farm.awaitRebuild();
            farm.policy("mode: 'off'").agents(1, 2, "linux");
            for (String job : List.of("sound", "stepless", "unmarked")) {
                rule.buildAndAssertSuccess(farm.pipelineJob(job, "node('linux') { echo 'built' }"));
            }
            MatrixProject matrix = farm.job(MatrixProject.class, "matrix");
            matrix.setAxes(new AxisList(new TextAxis("os", "a", "b")));
            matrix.addProperty(new ParametersDefinitionProperty(new StringParameterDefinition("priority", "2")));
            rule.assertBuildStatusSuccess(matrix.scheduleBuild2(0, new Cause.UserIdCause()));
            farm.pipeline("dormant", "gate 'approval'; echo 'deployed'");
        });
        Path home = sessions.getHome().toPath();
        Path jobs = home.resolve("jobs");
        Files.delete(home.resolve("org.jenkinsci.plugins.workflow.flow.FlowExecutionList.xml"));
        FileUtils.deleteDirectory(home.resolve(RecordFiles.FOLDER).toFile());
        for (File steps :
                jobs.resolve("stepless/builds/1").toFile().listFiles((in, name) -> name.startsWith("workflow"))) {
            FileUtils.deleteDirectory(steps);
        }
        // As older versions of Pipeline stored it. Loading it adds the mark.
        Path unmarked = jobs.resolve("unmarked/builds/1/build.xml");
        Files.writeString(unmarked, Files.readString(unmarked).replace("<completed>true</completed>", ""));
        String queueId = Files.readString(jobs.resolve("dormant/builds/1/build.xml"))
                .replaceFirst("(?s).*<queueId>(\\d+).*", "$1");

        sessions.then(rule -> {
            Map<Path, String> before = checksums(jobs);
            List<String> loadedByJenkins = loadedBuilds();
            assertThat(loadedByJenkins).allMatch(build -> build.startsWith("matrix"));
            PreemptionBadge badge =
                    (PreemptionBadge) Run.XSTREAM2.fromXML("""
                    <%1$s><gaveWay>2</gaveWay><victimJobs/>
                      <takerJobs><string>dormant#1@%2$s</string><string>unmarked#1@0</string></takerJobs>
                    </%1$s>""".formatted(PreemptionBadge.class.getName(), queueId));
            JenkinsRule.WebClient browser = rule.createWebClient().withJavaScriptEnabled(false);
            for (String mode : List.of("observe", "enforce", "off")) {
                FairlaneSettings.get().apply(Map.of("mode", mode));
                Patience.await("past builds to be read", Rebuild.get()::isFinished);
                StatusUpdater.get().refresh();
                for (String page : List.of("", "usage/", "whatIf/", "import/")) {
                    browser.goTo("fairlane/" + page);
                }
                browser.goTo("fairlane/scenario", "application/json");
                assertThat(badge.getText()).isEqualTo("Gave way 2 times to dormant #1, unmarked.");
            }

            assertThat(checksums(jobs)).isEqualTo(before);
            assertThat(FlowExecutionList.get()).isEmpty();
            assertThat(loadedBuilds()).isEqualTo(loadedByJenkins);
            assertThat(Rebuild.get().summary()).endsWith("Builds read: 3. Skipped as unreadable: 1.");
            assertRecorded();
            assertThat(Problems.get().getMessages()).isEmpty();
        });
    }

    private static void assertRecorded() throws Exception {
        List<RecordedRun> runs = new ArrayList<>();
        Recorder.get().read(entry -> Optional.ofNullable(entry.run()).ifPresent(runs::add));
        assertThat(runs)
                .extracting(
                        RecordedRun::build,
                        RecordedRun::block,
                        RecordedRun::causes,
                        run -> run.details().parameters())
                .containsExactlyInAnyOrder(
                        tuple("sound#1", "", List.of(), Map.of()),
                        tuple("unmarked#1", "", List.of(), Map.of()),
                        tuple("matrix#1", "os=a", List.of("user"), Map.of("priority", 2)),
                        tuple("matrix#1", "os=b", List.of("user"), Map.of("priority", 2)));
        Totals matrix = RecordedUsage.of(Days.ALL, Audience.ADMINISTRATOR)
                .by(Grouping.JOB)
                .get("matrix");
        assertThat(List.of(matrix.builds(), matrix.tasks())).containsExactly(1L, 2L);
    }

    private static List<String> loadedBuilds() {
        List<String> builds = new ArrayList<>();
        for (Job<?, ?> job : Jenkins.get().getAllItems(Job.class)) {
            ((LazyBuildMixIn.LazyLoadingJob<?, ?>) job)
                    .getLazyBuildMixIn()
                    ._getRuns()
                    .getLoadedBuilds()
                    .keySet()
                    .forEach(number -> builds.add(job.getFullName() + "#" + number));
        }
        return builds;
    }

    /** Of folders too, so that a new empty one shows. */
    private static Map<Path, String> checksums(Path folder) throws IOException {
        Map<Path, String> sums = new TreeMap<>();
        try (Stream<Path> all = Files.walk(folder)) {
            for (Path path : all.toList()) {
                sums.put(
                        path,
                        Files.isRegularFile(path)
                                ? Util.getDigestOf(path.toFile()) + Files.getLastModifiedTime(path)
                                : "");
            }
        }
        return sums;
    }
}

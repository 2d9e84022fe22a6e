package io.jenkins.plugins.fairlane.usage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.cloudbees.hudson.plugins.folder.Folder;
import groovy.lang.GroovyShell;
import hudson.model.FreeStyleProject;
import hudson.model.Job;
import hudson.model.Run;
import hudson.tasks.LogRotator;
import io.jenkins.plugins.fairlane.recording.Days;
import io.jenkins.plugins.fairlane.recording.Rebuild;
import io.jenkins.plugins.fairlane.recording.RecordedUsage;
import io.jenkins.plugins.fairlane.report.usage.Audience;
import io.jenkins.plugins.fairlane.report.usage.Grouping;
import io.jenkins.plugins.fairlane.report.usage.Totals;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.testing.OtherPlugins;
import io.jenkins.plugins.fairlane.testing.Patience;
import io.jenkins.plugins.fairlane.testing.SeparateJenkins;
import java.io.IOException;
import java.nio.file.Files;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import jenkins.model.ParameterizedJobMixIn;
import org.htmlunit.html.HtmlButton;
import org.jenkinsci.plugins.workflow.actions.TimingAction;
import org.jenkinsci.plugins.workflow.actions.WorkspaceAction;
import org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition;
import org.jenkinsci.plugins.workflow.graph.BlockEndNode;
import org.jenkinsci.plugins.workflow.graphanalysis.DepthFirstScanner;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.SleepBuilder;
import org.jvnet.hudson.test.junit.jupiter.RealJenkinsExtension;

/** Beside the real Priority Sorter and Throttle, on the real clock. What is expected comes from Jenkins' builds alone. */
class JenkinsOwnFiguresTest {
    /** Jenkins times a build within its stay on the executor, which is what Fairlane times. */
    private static final double SECONDS_AROUND_A_TASK = 1;

    private static final String RIVALS = """
            import hudson.plugins.throttleconcurrents.ThrottleJobProperty
            import jenkins.advancedqueue.*
            import jenkins.advancedqueue.jobinclusion.strategy.*
            ThrottleJobProperty.fetchDescriptor().categories = [new ThrottleJobProperty.ThrottleCategory('seat', 0, 1, [])]
            ThrottleJobProperty.fetchDescriptor().save()
            PriorityConfiguration.get().jobGroups = [
                new JobGroup(id: 0, jobGroupStrategy: new FolderBasedJobInclusionStrategy('web'), priority: 1)]
            PriorityConfiguration.get().save()""";

    @RegisterExtension
    private final RealJenkinsExtension controller = SeparateJenkins.withOnly(
                    "workflow-job", "workflow-basic-steps", "cloudbees-folder", "throttle-concurrents")
            .addPlugins("rivals/PrioritySorter.hpi");

    @Test
    void shouldCountWhatJenkinsCountsThroughAnImportANewTeamAndARestart() throws Throwable {
        Files.writeString(
                controller.getHome().toPath().resolve(FairlaneSettings.class.getName() + ".xml"),
                "<fairlane version='1'><mode>off</mode></fairlane>");
        controller.then(rule -> {
            createJobs(rule);
            buildAll(rule);
            discardFourOfSix(rule);
            FairlaneSettings.get().apply(Map.of("mode", "observe"));
            Patience.await("past builds", Rebuild.get()::isFinished);
            assertEqual(rule, Map.of());
            assertThat(UsageClient.of(rule).csv("?from=" + Days.today(), "by", "name", "incomplete"))
                    .anyMatch(line -> line.startsWith("team ops discarded"))
                    .noneMatch(line -> line.matches("team (web|data) .*discarded.*"));
            assertThat(UsageClient.of(rule).text("", "fl-incomplete")).contains("read them (ops/rotated)");
            assertThat(UsageClient.of(rule).json("").at("/period/incomplete").findValuesAsText("cause"))
                    .contains("discarded");
            assertThat(UsageClient.of(rule).get("scenario")).contains("before Fairlane read them (ops/rotated)");

            buildAll(rule);
            UsageClient.of(rule)
                    .browser()
                    .goTo("fairlane/import/")
                    .<HtmlButton>querySelector("button[value=enforce]")
                    .click();
            assertThat(FairlaneSettings.get().policy().rules()).hasSizeGreaterThan(1);
            assertThat(FairlaneSettings.get().policy().enforced()).isTrue();
            buildAll(rule);
            assertEqual(rule, Map.of());

            Map<String, Object> settings = FairlaneSettings.get().toMap();
            settings.put("teams", List.of(Map.of("name", "etl", "jobs", "data/etl")));
            FairlaneSettings.get().apply(settings);
            assertEqual(rule, Map.of("data/etl", "etl"));
        });
        controller.then(rule -> {
            buildAll(rule);
            assertEqual(rule, Map.of("data/etl", "etl"));
        });
    }

    private static void createJobs(JenkinsRule rule) throws Exception {
        rule.jenkins.setNumExecutors(5);
        rule.jenkins.setQuietPeriod(0);
        new GroovyShell(rule.jenkins.getPluginManager().uberClassLoader).evaluate(RIVALS);
        Folder web = rule.jenkins.createProject(Folder.class, "web");
        Folder data = rule.jenkins.createProject(Folder.class, "data");
        web.createProject(WorkflowJob.class, "site")
                .setDefinition(
                        new CpsFlowDefinition("parallel a: { node { sleep 3 } }, b: { node { sleep 3 } }", true));
        for (FreeStyleProject job : List.of(
                data.createProject(FreeStyleProject.class, "etl"),
                data.createProject(FreeStyleProject.class, "report"))) {
            job.getBuildersList().add(new SleepBuilder("etl".equals(job.getName()) ? 3000 : 200));
            job.addProperty(OtherPlugins.throttleCategory("seat"));
        }
    }

    private static void discardFourOfSix(JenkinsRule rule) throws Exception {
        FreeStyleProject job =
                rule.jenkins.createProject(Folder.class, "ops").createProject(FreeStyleProject.class, "rotated");
        job.setBuildDiscarder(new LogRotator(-1, 2, -1, -1));
        for (int build = 0; build < 6; build++) {
            rule.buildAndAssertSuccess(job);
        }
        job.logRotate();
        assertThat(job.getBuilds()).hasSize(2);
    }

    private static void buildAll(JenkinsRule rule) throws Exception {
        for (String job : List.of("web/site", "data/etl", "data/report")) {
            rule.jenkins
                    .getItemByFullName(job, ParameterizedJobMixIn.ParameterizedJob.class)
                    .scheduleBuild2(0);
        }
        Patience.await("the builds", () -> {
            // Throttle tells nobody when a seat is free.
            rule.jenkins.getQueue().maintain();
            return !rule.isSomethingHappening();
        });
        rule.jenkins.getQueue().maintain();
    }

    /** @param declared teams by job; the others are those of the folders */
    private static void assertEqual(JenkinsRule rule, Map<String, String> declared) throws IOException {
        Map<String, Long> builds = new TreeMap<>();
        Map<String, DoubleSummaryStatistics> tasks = new TreeMap<>();
        for (Job<?, ?> job : rule.jenkins.allItems(Job.class)) {
            String team =
                    declared.getOrDefault(job.getFullName(), job.getParent().getFullName());
            for (Run<?, ?> build : job.getBuilds()) {
                builds.merge(team, 1L, Long::sum);
                secondsOnExecutors(build).forEach(tasks.computeIfAbsent(team, first -> new DoubleSummaryStatistics()));
            }
        }
        Map<String, Totals> usage = RecordedUsage.of(
                        new Days(Days.today().minusDays(1), Days.today().plusDays(1)), Audience.ADMINISTRATOR)
                .by(Grouping.TEAM);
        assertThat(usage).containsOnlyKeys(builds.keySet());
        tasks.forEach((team, own) -> {
            assertThat(usage.get(team).tasks()).as(team).isEqualTo(own.getCount());
            assertThat(usage.get(team).executorSeconds())
                    .as(team)
                    .isCloseTo(own.getSum(), within(SECONDS_AROUND_A_TASK * own.getCount()));
        });
        assertThat(UsageClient.of(rule).csv("", "by", "name", "builds"))
                .containsAll(builds.keySet().stream()
                        .map(team -> "team " + team + " " + builds.get(team))
                        .toList());
    }

    /** A block's are those of its body, which has a start of its own. */
    private static DoubleStream secondsOnExecutors(Run<?, ?> build) {
        if (!(build instanceof WorkflowRun pipeline)) {
            return DoubleStream.of(build.getDuration() / 1000.0);
        }
        return new DepthFirstScanner()
                .allNodes(pipeline.getExecution()).stream()
                        .filter(node -> node instanceof BlockEndNode<?> end
                                && end.getStartNode().getAction(WorkspaceAction.class) != null)
                        .mapToDouble(end -> {
                            BlockEndNode<?> body =
                                    (BlockEndNode<?>) end.getParents().get(0);
                            return (TimingAction.getStartTime(end) - TimingAction.getStartTime(body.getStartNode()))
                                    / 1000.0;
                        });
    }
}

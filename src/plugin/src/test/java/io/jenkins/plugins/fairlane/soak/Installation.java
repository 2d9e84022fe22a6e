package io.jenkins.plugins.fairlane.soak;

import static org.assertj.core.api.Assertions.assertThat;

import com.cloudbees.hudson.plugins.folder.Folder;
import hudson.model.FreeStyleProject;
import hudson.model.Job;
import hudson.model.ParametersAction;
import hudson.model.ParametersDefinitionProperty;
import hudson.model.Queue;
import hudson.model.Result;
import hudson.model.Run;
import hudson.model.StringParameterDefinition;
import hudson.model.StringParameterValue;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.recording.Rebuild;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.status.StatusUpdater;
import io.jenkins.plugins.fairlane.testing.Patience;
import io.jenkins.plugins.fairlane.testing.SeparateJenkins;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import jenkins.model.Jenkins;
import jenkins.model.ParameterizedJobMixIn;
import org.jenkinsci.plugins.workflow.cps.CpsFlowDefinition;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.support.steps.input.InputAction;
import org.jenkinsci.plugins.workflow.support.steps.input.InputStepExecution;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.junit.jupiter.RealJenkinsExtension;

/**
 * Uploads Fairlane to a busy Jenkins, and later stops that Jenkins between its start and its first build. Only a JVM of
 * its own loads and unloads the plugin as a controller does. It has none of the tests' steps, so blocks stand at
 * {@code input}.
 */
final class Installation {
    private static final int EXECUTORS = 3;
    private static final String CAPPED_TEAM = "web";
    private static final List<String> TEAMS = List.of(CAPPED_TEAM, "data");
    private static final String FREESTYLE = "freestyle";
    private static final Map<String, String> SCRIPTS = Map.of(
            "blocks", "node('linux') { echo 'built' }; node('linux') { input 'test' }",
            "branches", "parallel a: { node { input 'a' } }, b: { node { input 'b' } }",
            "failing", "node('linux') { input 'test'; error 'failed' }");

    private Installation() {}

    static RealJenkinsExtension withoutFairlane() {
        return SeparateJenkins.withOnly(
                        "workflow-job", "workflow-basic-steps", "pipeline-input-step", "cloudbees-folder")
                .omitPlugins("fairlane")
                .prepareHomeLazily(true);
    }

    /**
     * Fails unless every build ends as it did before the upload, within the policy's cap if there is a policy.
     *
     * @param buildsPerJob how many wait or run at each of the two events
     */
    static void play(RealJenkinsExtension controller, boolean policy, int buildsPerJob) throws Throwable {
        String plugin = Path.of("target/test-classes/the.hpl").toAbsolutePath().toString();
        controller.then(rule -> {
            uploadUnderLoad(rule, plugin, policy, buildsPerJob);
        });
        controller.then(rule -> {
            for (String team : TEAMS) {
                // Jenkins would load a past build, and with it classes that it needs to save the queue.
                FreeStyleProject job =
                        rule.jenkins.getItemByFullName(team, Folder.class).createProject(FreeStyleProject.class, "new");
                job.addProperty(named());
                submit(job.getFullName(), buildsPerJob);
            }
            rule.jenkins.getQueue().maintain();
            Uploaded.shouldBeWell();
        });
        controller.then(rule -> {
            assertThat(rule.jenkins.getQueue().getItems())
                    .as("the queue after a restart before the first build")
                    .hasSize(TEAMS.size() * buildsPerJob);
            rule.jenkins.setNumExecutors(EXECUTORS);
            assertThat(finish(policy).values())
                    .hasSize(TEAMS.size() * buildsPerJob)
                    .containsOnly(Result.SUCCESS);
            Uploaded.shouldBeWell();
        });
    }

    private static void uploadUnderLoad(JenkinsRule rule, String plugin, boolean policy, int buildsPerJob)
            throws Exception {
        assertThat(rule.jenkins.getPlugin("fairlane")).isNull();
        rule.jenkins.setLabelString("linux");
        rule.jenkins.setNumExecutors(EXECUTORS);
        for (String team : TEAMS) {
            Folder folder = rule.createProject(Folder.class, team);
            for (String name : SCRIPTS.keySet()) {
                folder.createProject(WorkflowJob.class, name)
                        .setDefinition(new CpsFlowDefinition(SCRIPTS.get(name), true));
            }
            folder.createProject(FreeStyleProject.class, FREESTYLE);
        }
        for (Job<?, ?> job : rule.jenkins.getAllItems(Job.class)) {
            job.addProperty(named());
        }
        fill(buildsPerJob);
        Map<String, Result> stock = finish(false);
        assertThat(stock).hasSize(TEAMS.size() * (SCRIPTS.size() + 1) * buildsPerJob);

        fill(buildsPerJob);
        File uploaded = new File(rule.jenkins.getRootDir(), "plugins/fairlane.jpl");
        Files.copy(Path.of(plugin), uploaded.toPath());
        rule.jenkins.getPluginManager().dynamicLoad(uploaded);
        if (policy) {
            Uploaded.capTeam();
        }
        Uploaded.updatePage();

        assertThat(finish(policy)).as("results after an upload under load").isEqualTo(stock);
        Uploaded.shouldBeWell();
        rule.jenkins.setNumExecutors(0);
    }

    /** Until a block stands on every executor, and the freestyle builds wait behind them. */
    private static void fill(int buildsPerJob) throws Exception {
        TEAMS.forEach(team -> SCRIPTS.keySet().forEach(name -> submit(team + "/" + name, buildsPerJob)));
        Patience.await("every executor to be taken", () -> inputs().size() == EXECUTORS);
        TEAMS.forEach(team -> submit(team + "/" + FREESTYLE, buildsPerJob));
    }

    private static ParametersDefinitionProperty named() {
        return new ParametersDefinitionProperty(new StringParameterDefinition("ID"));
    }

    private static void submit(String name, int builds) {
        Job<?, ?> job = Jenkins.get().getItemByFullName(name, Job.class);
        IntStream.range(0, builds)
                .forEach(id -> ParameterizedJobMixIn.scheduleBuild2(
                        job, 0, new ParametersAction(new StringParameterValue("ID", String.valueOf(id)))));
    }

    /** Answers one input at a time until all have ended. Returns the results that are new, by job and ID. */
    private static Map<String, Result> finish(boolean capped) throws Exception {
        Set<String> before = new HashSet<>(inputs().keySet());
        while (!isIdle()) {
            Patience.await("a build to move", () -> isIdle() || !inputs().isEmpty());
            Map<String, InputStepExecution> inputs = inputs();
            List<String> ofTeam = inputs.keySet().stream()
                    .filter(input -> input.startsWith(CAPPED_TEAM + "/"))
                    .toList();
            if (capped && !before.containsAll(ofTeam)) {
                assertThat(ofTeam).as("the blocks of a team whose cap is 1").hasSize(1);
            }
            // The capped team's go last, which gives them time to exceed the cap.
            for (InputStepExecution first : inputs.values().stream().limit(1).toList()) {
                first.proceed(Map.of());
            }
        }
        Map<String, Result> results = new TreeMap<>();
        for (Job<?, ?> job : Jenkins.get().getAllItems(Job.class)) {
            for (Run<?, ?> build : job.getBuilds()) {
                Object id = build.getAction(ParametersAction.class)
                        .getParameter("ID")
                        .getValue();
                if (build.getDescription() == null) {
                    assertThat(results.put(job.getFullName() + " " + id, build.getResult()))
                            .as("another build for the request of %s", build)
                            .isNull();
                    build.setDescription("counted");
                }
            }
        }
        return results;
    }

    private static boolean isIdle() {
        Queue queue = Jenkins.get().getQueue();
        // In this order, since an item has its executor before it leaves the queue.
        return queue.isEmpty() && Jenkins.get().toComputer().isIdle() && queue.isEmpty();
    }

    /** By build and message. */
    private static Map<String, InputStepExecution> inputs() throws Exception {
        Map<String, InputStepExecution> inputs = new TreeMap<>();
        for (WorkflowJob job : Jenkins.get().getAllItems(WorkflowJob.class)) {
            for (WorkflowRun build : job.getBuilds()) {
                InputAction action = build.getAction(InputAction.class);
                for (InputStepExecution input :
                        action == null ? List.<InputStepExecution>of() : action.getExecutions()) {
                    inputs.put(
                            build.getExternalizableId() + " " + input.getInput().getMessage(), input);
                }
            }
        }
        return inputs;
    }

    /** All that needs Fairlane's classes, which are not there at first. */
    private static final class Uploaded {
        static void capTeam() {
            FairlaneSettings.get()
                    .apply(Map.of(
                            "teams",
                            List.of(Map.of("name", CAPPED_TEAM, "jobs", CAPPED_TEAM + "/**", "maxExecutors", 1))));
        }

        static void updatePage() {
            Jenkins.get().getQueue().maintain();
            StatusUpdater.get().refresh();
        }

        static void shouldBeWell() throws Exception {
            assertThat(FairlaneSettings.get().policy().enforced()).isTrue();
            Patience.await("past builds to be read", Rebuild.get()::isFinished);
            assertThat(Problems.get().getMessages()).isEmpty();
        }
    }
}

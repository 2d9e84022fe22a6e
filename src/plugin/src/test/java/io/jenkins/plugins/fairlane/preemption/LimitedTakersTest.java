package io.jenkins.plugins.fairlane.preemption;

import static org.assertj.core.api.Assertions.assertThat;

import com.cloudbees.hudson.plugins.folder.Folder;
import hudson.model.FreeStyleProject;
import hudson.model.JobProperty;
import hudson.model.ParametersAction;
import hudson.model.ParametersDefinitionProperty;
import hudson.model.StringParameterDefinition;
import hudson.model.StringParameterValue;
import hudson.plugins.buildblocker.BuildBlockerFolderProperty;
import io.jenkins.plugins.fairlane.options.FairlaneJobProperty;
import io.jenkins.plugins.fairlane.testing.FarmTest;
import io.jenkins.plugins.fairlane.testing.GateBuilder;
import io.jenkins.plugins.fairlane.testing.OtherPlugins;
import io.jenkins.plugins.fairlane.testing.QuickPipelines;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.util.List;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.jvnet.hudson.test.JenkinsRule;

/** Nobody is stopped for a taker that another plugin turns away once an earlier one has started. */
@ExtendWith(QuickPipelines.class)
class LimitedTakersTest extends FarmTest {
    private static final String URGENT = "priority: urgent";

    @Test
    void shouldStopAsManyAsThenStart() throws Exception {
        Contest.on(farm, 1);
        farm.agent("a2", 1, "");
        farm.agent("a3", 1, "");
        OtherPlugins.defineCategory("licence", 0, 1);

        starts(1, () -> thrice(urgent("one", OtherPlugins.throttleJob(1))));
        starts(2, () -> thrice(urgent("two", OtherPlugins.throttleJob(2))));
        starts(1, () -> {
            urgent("licensed", OtherPlugins.throttleCategory("licence")).scheduleBuild2(0);
            urgent("licensed-too", OtherPlugins.throttleCategory("licence")).scheduleBuild2(0);
        });
        starts(1, () -> farm.pipeline("step", """
                withFairlane(priority: 'urgent') { throttle(['licence']) { %s } }""".formatted(TestFarm.parallel("urgent", 3))));
        starts(1, () -> thrice(urgent("locking", OtherPlugins.requireResource("R"))));
        starts(1, () -> {
            urgent("left", OtherPlugins.blockWhileRunning("right")).scheduleBuild2(0);
            urgent("right", OtherPlugins.blockWhileRunning("left")).scheduleBuild2(0);
        });
        starts(1, () -> {
            urgent("blocking", null).scheduleBuild2(0);
            FreeStyleProject blocked = urgent("folder/blocked", null);
            blocked.removeProperty(FairlaneJobProperty.class);
            blocked.addProperty(TestFarm.property("priority: high"));
            BuildBlockerFolderProperty blocker = new BuildBlockerFolderProperty();
            blocker.setUseBuildBlocker(true);
            blocker.setBlockLevel("GLOBAL");
            blocker.setBlockingJobs("blocking");
            ((Folder) blocked.getParent()).addProperty(blocker);
            blocked.scheduleBuild2(0);
        });
        starts(3, () -> thrice(urgent("unlimited", null)));
    }

    @Test
    void shouldKeepTheTakersTurnFromARivalWhileItsVictimCleansUp() throws Exception {
        Contest contest = Contest.on(farm, 1);
        OtherPlugins.defineCategory("licence", 0, 1);
        WorkflowRun victim = contest.victim("node { try { gate 'work' } catch (e) { gate 'tidy'; throw e } }");
        farm.agent("spare", 1, "");
        for (String[] job : new String[][] {{"taker", "a1"}, {"rival", "spare"}}) {
            FreeStyleProject project = farm.freestyleJob(job[0], job[1], URGENT);
            project.addProperty(OtherPlugins.throttleCategory("licence"));
            project.scheduleBuild2(0);
            farm.settle();
        }
        assertThat(farm.running()).containsOnlyKeys("tidy");

        farm.finish("tidy");
        assertThat(farm.running()).containsKey("taker").doesNotContainKey("rival");
        drain();
        farm.rule().assertBuildStatusSuccess(victim);
        assertThat(farm.started()).contains("rival");
    }

    /** Fills the farm with victims, and lets urgent builds arrive together. */
    private void starts(int expected, TestFarm.Changes arrivals) throws Exception {
        WorkflowRun victims = farm.pipeline("victims", """
                withFairlane(%s) { %s }""".formatted(Contest.OPTIONS, TestFarm.parallel("work", 3)));
        int before = farm.started().size();
        farm.atOnce(arrivals);
        // Throttle refuses while a build is starting, which is remembered for half a minute.
        farm.advance(30);
        farm.periodicPass();

        assertThat(farm.running("urgent")).as("started").isEqualTo(expected);
        assertThat(farm.started()).as("nobody has had to start over").hasSize(before + expected);
        assertThat(JenkinsRule.getLog(victims).lines().filter(line -> line.contains("Preempted on")))
                .hasSize(expected);
        drain();
        farm.rule().assertBuildStatusSuccess(victims);
    }

    /** These plugins leave it to Jenkins' timer to notice that they have let go. */
    private void drain() throws Exception {
        while (!farm.running().isEmpty()) {
            farm.finishAll();
            farm.periodicPass();
        }
    }

    private FreeStyleProject urgent(String name, JobProperty<? super FreeStyleProject> limit) throws Exception {
        FreeStyleProject job = farm.freestyleJob(name, "", URGENT);
        job.setConcurrentBuild(true);
        job.getBuildersList().replace(new GateBuilder("urgent ${BUILD_TAG}"));
        job.addProperty(new ParametersDefinitionProperty(new StringParameterDefinition("N")));
        if (limit != null) {
            job.addProperty(limit);
        }
        return job;
    }

    private static void thrice(FreeStyleProject job) {
        for (String n : List.of("1", "2", "3")) {
            job.scheduleBuild2(0, new ParametersAction(new StringParameterValue("N", n)));
        }
    }
}

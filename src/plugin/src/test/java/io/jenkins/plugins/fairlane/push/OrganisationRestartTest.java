package io.jenkins.plugins.fairlane.push;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.ParametersAction;
import hudson.model.ParametersDefinitionProperty;
import hudson.model.Result;
import hudson.model.StringParameterDefinition;
import hudson.model.StringParameterValue;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.testing.Organisation;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.junit.jupiter.JenkinsSessionExtension;

class OrganisationRestartTest {
    @RegisterExtension
    private final JenkinsSessionExtension sessions = new JenkinsSessionExtension();

    @AutoClose
    private final Organisation acme = new Organisation();

    @Test
    void shouldKnowAfterARestartWhatIsSupersededWhatNestsAndWhichValuesRun() throws Throwable {
        sessions.then(rule -> {
            TestFarm farm = new TestFarm(rule)
                    .policy("rules: [{jobs: deploy, maxBuilds: 1, maxBuildsPer: TARGET, wholeBuilds: true}]");
            farm.agent("one", 1, "");
            farm.agent("two", 2, "");
            farm.pipeline(
                    "nests",
                    "node('two') { if (env.BUILD_NUMBER != '1') { gate \"outer${env.BUILD_NUMBER}\" }; node('two') { } }");
            farm.pipelineJob("deploy", "gate \"${params.TARGET}${env.BUILD_NUMBER}\"")
                    .addProperty(new ParametersDefinitionProperty(new StringParameterDefinition("TARGET")));
            deploy(farm, "live");
            acme.repository(
                            "app",
                            "if (env.CHANGE_ID && env.BUILD_NUMBER == '1') { gate 'early' }; node('one') { "
                                    + Organisation.GATE + " }")
                    .scan(farm);
            acme.pullRequests("app", 1).scan(farm, "app");
            acme.push(farm, "app", "change-request/1");
            acme.push(farm, "app", "change-request/1");
        });
        sessions.then(rule -> {
            TestFarm farm = TestFarm.afterRestart(rule);
            farm.awaitGates(3);
            farm.finish("early");
            farm.finish("app/master#1");
            assertThat(farm.running()).containsOnlyKeys("live1", "app/CR-1#3");
            farm.job(WorkflowJob.class, "acme/app/CR-1").scheduleBuild2(0).waitForStart();
            farm.settle();
            farm.finish("app/CR-1#3");
            assertThat(farm.running()).containsOnlyKeys("live1", "app/CR-1#4");

            deploy(farm, "live");
            deploy(farm, "test");
            assertThat(farm.running()).containsOnlyKeys("live1", "test2", "app/CR-1#4");
            assertThat(farm.why("deploy")).contains("maxBuilds 1 for the same TARGET");

            WorkflowJob nests = farm.job(WorkflowJob.class, "nests");
            nests.scheduleBuild2(0).waitForStart();
            nests.scheduleBuild2(0).waitForStart();
            farm.settle();
            assertThat(farm.running("outer")).isOne();
            farm.finishAll();
            assertThat(nests.getBuilds())
                    .extracting(WorkflowRun::getResult)
                    .containsExactly(Result.SUCCESS, Result.SUCCESS, Result.SUCCESS);
            assertThat(Problems.get().getMessages()).isEmpty();
        });
    }

    private static void deploy(TestFarm farm, String target) throws Exception {
        farm.job(WorkflowJob.class, "deploy")
                .scheduleBuild2(0, new ParametersAction(new StringParameterValue("TARGET", target)));
        farm.settle();
    }
}

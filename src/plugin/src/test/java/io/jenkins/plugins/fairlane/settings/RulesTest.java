package io.jenkins.plugins.fairlane.settings;

import static org.assertj.core.api.Assertions.assertThat;

import com.cloudbees.hudson.plugins.folder.Folder;
import com.fasterxml.jackson.databind.ObjectMapper;
import hudson.model.FreeStyleProject;
import hudson.model.ListView;
import hudson.model.ParametersAction;
import hudson.model.ParametersDefinitionProperty;
import hudson.model.StringParameterDefinition;
import hudson.model.StringParameterValue;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioReader;
import io.jenkins.plugins.fairlane.status.StatusUpdater;
import io.jenkins.plugins.fairlane.testing.FarmTest;
import io.jenkins.plugins.fairlane.testing.Patience;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import jenkins.branch.BranchSource;
import jenkins.scm.impl.mock.MockSCMController;
import jenkins.scm.impl.mock.MockSCMDiscoverBranches;
import jenkins.scm.impl.mock.MockSCMDiscoverChangeRequests;
import jenkins.scm.impl.mock.MockSCMDiscoverTags;
import jenkins.scm.impl.mock.MockSCMSource;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.jenkinsci.plugins.workflow.multibranch.WorkflowMultiBranchProject;
import org.junit.jupiter.api.Test;

/** Rules that ask Jenkins about views, branches and parameters. */
class RulesTest extends FarmTest {
    @Test
    void shouldFollowAViewAsItChangesAndTakeAPriorityFromAParameter() throws Exception {
        Folder folder = farm.job(Folder.class, "web");
        ListView view = new ListView("Releases", folder);
        folder.addView(view);
        farm.policy("rules: [{view: web/Releases, priority: 2}, {jobs: '**', priorityParameter: LEVEL, priority: 4}]")
                .agents(1, 1, "");
        for (String job : List.of("running", "plain", "web/release")) {
            farm.freestyle(job, "", "");
        }
        FreeStyleProject chosen = farm.freestyleJob("chosen", "", "");
        chosen.addProperty(new ParametersDefinitionProperty(
                new StringParameterDefinition("LEVEL", " Urgent"), new StringParameterDefinition("PIN", "815")));
        chosen.scheduleBuild2(0);

        view.add(jenkins.getItemByFullName("web/release", FreeStyleProject.class));
        Patience.await(
                "the view",
                () -> !FairlaneSettings.get()
                        .policy()
                        .views()
                        .get("web/Releases")
                        .isEmpty());
        farm.settle();
        farm.finishAll();

        assertThat(farm.started()).containsExactly("running", "chosen", "web/release", "plain");
        assertThat(farm.rule()
                        .createWebClient()
                        .goTo("fairlane/scenario", "application/json")
                        .getWebResponse()
                        .getContentAsString())
                .contains("\"LEVEL\" : 1", "\"web/Releases\"")
                .doesNotContain("PIN");
        EntryDescriptor form = (EntryDescriptor) jenkins.getDescriptorOrDie(PolicyEntry.RuleEntry.class);
        assertThat(form.doCheckView("web/Releases").getMessage()).contains("matches web/release");
        assertThat(form.doCheckView("web/Nothing").getMessage()).contains("no view");
    }

    @Test
    void shouldGiveOptionsToAStageAndToALabel() throws Exception {
        farm.policy("""
                preemption: priority
                rules: [{stage: Link, load: 3, preemptible: true}, {label: mac, load: 2, binding: true}]
                """);
        farm.agent("linux", 4, "", 4);
        farm.agent("mini", 4, "mac arm", 3);
        String longName = "x".repeat(130);

        WorkflowRun run = farm.pipeline("app", """
                parallel(
                    one: { stage('Link') { stage('%s') { node('linux') { gate 'link' } } } },
                    two: { stage('Test') { node('linux') { gate 'test' } } },
                    three: { withFairlane(load: 1) { node('mac && arm') { gate 'mac' } } })
                """.formatted(longName));
        farm.freestyle("ios", "mac", "load: 1");

        assertThat(farm.report().snapshot().running())
                .extracting(one -> one.task().load())
                .containsExactlyInAnyOrder(3, 1, 2);
        assertThat(farm.why("ios")).contains("load 2 would exceed maxLoad");
        rule.assertLogContains("load 1 is replaced by 2, which a binding rule sets", run);
        farm.block("release", "linux", "priority: 'urgent', load: 3");
        farm.advance(60);
        assertThat(farm.running()).containsOnlyKeys("release", "test", "mac");
    }

    @Test
    void shouldCountMaxBuildsForEachValueAndRecordOnlyThatTheyDiffer() throws Exception {
        farm.policy("rules: [{jobs: deploy, maxBuilds: 1, maxBuildsPer: TARGET}]")
                .agents(1, 4, "");
        WorkflowJob job = farm.pipelineJob("deploy", "node { gate \"${params.TARGET}${env.BUILD_NUMBER}\" }");
        job.addProperty(new ParametersDefinitionProperty(
                new StringParameterDefinition("TARGET"), new StringParameterDefinition("NOTE")));
        for (String target : List.of("live", "live", "staging")) {
            job.scheduleBuild2(
                            0,
                            new ParametersAction(
                                    new StringParameterValue("TARGET", target),
                                    new StringParameterValue("NOTE", "n" + job.getNextBuildNumber())))
                    .waitForStart();
            farm.settle();
        }

        assertThat(farm.running()).containsOnlyKeys("live1", "staging3");
        assertThat(farm.why("deploy")).contains("its job has reached maxBuilds 1 for the same TARGET");
        farm.finishAll();
        String json = rule.createWebClient()
                .goTo("fairlane/scenario", "application/json")
                .getWebResponse()
                .getContentAsString();
        assertThat(json).doesNotContain("staging", "NOTE");
        List<Map<String, String>> values =
                ScenarioReader.read(new ObjectMapper().readValue(json, Object.class)).tasks().stream()
                        .map(task -> task.facts().values())
                        .toList();
        assertThat(values.get(0))
                .containsOnlyKeys("TARGET")
                .isEqualTo(values.get(1))
                .isNotEqualTo(values.get(2));
    }

    @Test
    void shouldHoldAParentsCapAndLendAPoolOnlyToItsList() throws Exception {
        farm.policy("""
                teams: [{name: ios, jobs: 'ios/**'}, {name: product, maxExecutors: 1},
                        {name: web, parent: product, jobs: 'web/**'}, {name: app, parent: product, jobs: 'app/**'}]
                pools: [{name: macs, labels: mac, owner: ios, lendTo: [product]}]
                """).agents(1, 4, "mac");

        for (String job : List.of("data/etl", "web/site", "app/build", "ios/game")) {
            farm.freestyle(job, "macs", "");
        }

        assertThat(farm.running()).containsOnlyKeys("web/site", "ios/game");
        assertThat(farm.why("app/build")).contains("team product has reached maxExecutors 1");
        assertThat(farm.why("data/etl")).contains("pool macs is not lent to its team");
    }

    @Test
    void shouldTellPullRequestsPrimaryBranchesAndTagsApart() throws Exception {
        farm.policy(
                "rules: [{branch: primary, priority: 1}, {branch: tag, priority: 2}, {jobs: '**/release/*', priority: 4}, {branch: pull_request, priority: 5}]");
        try (MockSCMController scm = MockSCMController.create()) {
            scm.createRepository("app");
            scm.addFile("app", "master", "add", "Jenkinsfile", "node { }".getBytes(StandardCharsets.UTF_8));
            scm.setPrimaryBranch("app", "master");
            scm.cloneBranch("app", "master", "feature");
            scm.cloneBranch("app", "master", "release/1.0");
            scm.createTag("app", "master", "v1");
            scm.openChangeRequest("app", "master");
            WorkflowMultiBranchProject project = farm.job(WorkflowMultiBranchProject.class, "app");
            project.getSourcesList()
                    .add(new BranchSource(new MockSCMSource(
                            scm,
                            "app",
                            new MockSCMDiscoverBranches(),
                            new MockSCMDiscoverTags(),
                            new MockSCMDiscoverChangeRequests())));
            project.scheduleBuild2(0).getFuture().get();
            project.getItem("v1").scheduleBuild2(0);

            Patience.await("five blocks", () -> farm.report().plan().waits().size() == 5);
            assertThat(farm.report().plan().waits())
                    .extracting(
                            wait -> wait.task().job() + " " + wait.task().spec().priority())
                    .containsExactlyInAnyOrder(
                            "app/master 1", "app/v1 2", "app/feature 3", "app/release%2F1.0 4", "app/CR-1 5");
            StatusUpdater.get().refresh();
            assertThat(farm.rule()
                            .getJSON("fairlane/api/json?search=release/1.0")
                            .getJSONObject()
                            .getJSONArray("queue")
                            .toArray())
                    .singleElement()
                    .asString()
                    .contains("app » release/1.0 #1");
        }
    }
}

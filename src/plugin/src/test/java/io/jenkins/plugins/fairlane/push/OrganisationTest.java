package io.jenkins.plugins.fairlane.push;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import hudson.model.Result;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioReader;
import io.jenkins.plugins.fairlane.testing.FarmTest;
import io.jenkins.plugins.fairlane.testing.Organisation;
import io.jenkins.plugins.fairlane.testing.Patience;
import io.jenkins.plugins.fairlane.testing.QuickPipelines;
import java.util.Map;
import java.util.stream.Stream;
import org.jenkinsci.plugins.workflow.cps.replay.ReplayAction;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.jvnet.hudson.test.JenkinsRule;

/** An organisation folder, mostly with no policy at all. */
@ExtendWith(QuickPipelines.class)
class OrganisationTest extends FarmTest {
    private static final String ONE_BLOCK = "node { " + Organisation.GATE + " }";
    private static final String PULL_REQUEST = "change-request/1";

    @AutoClose
    private final Organisation acme = new Organisation();

    @Test
    void shouldLetRepositoriesTakeTurns() throws Exception {
        farm.agents(1, 2, "");
        acme.repository("noisy", ONE_BLOCK).pullRequests("noisy", 4).scan(farm);
        acme.repository("calm", ONE_BLOCK).repository("quiet", ONE_BLOCK).scan(farm);

        farm.advance(100);
        farm.finish(farm.started().get(0));
        farm.finish(farm.started().get(1));

        assertThat(farm.running()).containsOnlyKeys("calm/master#1", "quiet/master#1");
    }

    @Test
    void shouldRunTheLastOfThreePushesFirstAndTheOthersAfterIt() throws Exception {
        withBusyAgent(ONE_BLOCK);
        acme.push(farm, "app", PULL_REQUEST);
        acme.push(farm, "app", PULL_REQUEST);

        Patience.await(
                "the reason",
                () -> JenkinsRule.getLog(Organisation.build("app/CR-1#1"))
                        .contains("a newer push has superseded its build"));
        farm.finishAll();

        assertThat(farm.started()).containsExactly("app/master#1", "app/CR-1#3", "app/CR-1#1", "app/CR-1#2");
        assertThat(Organisation.build("app/CR-1#1").getResult()).isEqualTo(Result.SUCCESS);
        farm.periodicPass();
        String json = rule.createWebClient()
                .goTo("fairlane/scenario", "application/json")
                .getWebResponse()
                .getContentAsString();
        Scenario scenario = ScenarioReader.read(new ObjectMapper().readValue(json, Object.class));
        assertThat(scenario.tasks()).extracting(task -> task.facts().revision()).containsExactly(null, "1", "2", "3");
    }

    @Test
    void shouldTakeNeitherAReplayNorAMovedTargetForAPush() throws Exception {
        withBusyAgent(ONE_BLOCK);
        acme.push(farm, "app", PULL_REQUEST);
        farm.finishAll();
        farm.policy("rules: [{branch: pull_request, superseded: cancel}]");
        acme.push(farm, "app", PULL_REQUEST);

        Organisation.build("app/CR-1#1")
                .getAction(ReplayAction.class)
                .run(ONE_BLOCK, Map.of())
                .waitForStart();
        acme.push(farm, "app", "master");
        farm.finishAll();

        assertThat(Stream.of(3, 4, 5))
                .map(number -> Organisation.build("app/CR-1#" + number).getResult())
                .containsOnly(Result.SUCCESS);
    }

    @Test
    void shouldCancelWhatWaitsAndWhatRunsWhereARuleSaysSo() throws Exception {
        farm.policy("rules: [{branch: pull_request, superseded: cancel}]");
        withBusyAgent(ONE_BLOCK);

        acme.push(farm, "app", PULL_REQUEST);
        farm.finish("app/master#1");
        acme.push(farm, "app", PULL_REQUEST);

        assertThat(farm.started()).containsExactly("app/master#1", "app/CR-1#2", "app/CR-1#3");
        assertThat(farm.running()).containsOnlyKeys("app/CR-1#3");
        rule.assertBuildStatus(Result.NOT_BUILT, Organisation.build("app/CR-1#1"));
        rule.assertBuildStatus(Result.NOT_BUILT, Organisation.build("app/CR-1#2"));
        rule.assertLogContains("because #3 builds a newer push", Organisation.build("app/CR-1#2"));
    }

    @Test
    void shouldCancelNothingWhileItOnlyObserves() throws Exception {
        farm.policy("{mode: observe, rules: [{branch: pull_request, superseded: cancel}]}");
        farm.agents(1, 1, "");
        acme.repository("app", "if (env.CHANGE_ID) { " + Organisation.GATE + " }")
                .pullRequests("app", 1)
                .scan(farm);

        acme.push(farm, "app", PULL_REQUEST);
        farm.periodicPass();

        assertThat(farm.running()).containsOnlyKeys("app/CR-1#1", "app/CR-1#2");
    }

    @Test
    void shouldLeaveASupersededBuildItsPlaceOnlyWhileAnotherWaitsForItsLock() throws Exception {
        withBusyAgent("lock(\"${env.JOB_NAME}-${env.BUILD_NUMBER}\") { " + ONE_BLOCK + " }");
        acme.push(farm, "app", PULL_REQUEST);
        acme.push(farm, "app", PULL_REQUEST);

        farm.pipeline("release", "lock('acme/app/CR-1-2') { }");
        farm.periodicPass();
        farm.finishAll();

        assertThat(farm.started()).containsExactly("app/master#1", "app/CR-1#2", "app/CR-1#3", "app/CR-1#1");
    }

    @Test
    void shouldMakeAScansBuildsBackgroundWorkWhateverTheirJenkinsfileSays() throws Exception {
        farm.policy("rules: [{cause: indexing, priority: background, binding: true}]");
        withBusyAgent("withFairlane(priority: 'urgent') { " + ONE_BLOCK + " }");

        farm.block("acme-tools", "", "priority: 'low'");
        farm.finishAll();

        assertThat(farm.started()).containsExactly("app/master#1", "acme-tools", "app/CR-1#1");
        rule.assertLogContains(
                "[Fairlane] priority 1 is replaced by 5, which a binding rule sets", Organisation.build("app/CR-1#1"));
    }

    /** Master's build has the only executor, and that of a pull request waits. */
    private void withBusyAgent(String jenkinsfile) throws Exception {
        farm.agents(1, 1, "");
        acme.repository("app", jenkinsfile).scan(farm);
        acme.pullRequests("app", 1).scan(farm, "app");
    }
}

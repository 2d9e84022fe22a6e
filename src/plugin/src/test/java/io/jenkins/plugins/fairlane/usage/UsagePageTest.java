package io.jenkins.plugins.fairlane.usage;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import hudson.model.FreeStyleProject;
import hudson.model.Item;
import io.jenkins.plugins.fairlane.report.usage.LastDay;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.status.StatusUpdater;
import io.jenkins.plugins.fairlane.testing.FarmTest;
import io.jenkins.plugins.fairlane.testing.TestClock;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import jenkins.branch.BranchSource;
import jenkins.model.Jenkins;
import jenkins.scm.impl.mock.MockSCMController;
import jenkins.scm.impl.mock.MockSCMDiscoverBranches;
import jenkins.scm.impl.mock.MockSCMSource;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.htmlunit.HttpMethod;
import org.htmlunit.WebRequest;
import org.htmlunit.WebResponse;
import org.htmlunit.html.HtmlAnchor;
import org.htmlunit.html.HtmlPage;
import org.jenkinsci.plugins.workflow.multibranch.WorkflowMultiBranchProject;
import org.junit.jupiter.api.Test;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.MockAuthorizationStrategy;

class UsagePageTest extends FarmTest {
    private static final String TODAY = "?from=2027-01-15";

    @Test
    void shouldAgreeWithTheFairlanePageAndCountWaitsThatHaveNoStart() throws Exception {
        farm.agents(1, 1, "linux");
        farm.pipeline("web/done", "node('linux') { gate 'one' }; node('linux') { gate 'two' }");
        farm.pipeline("web/paused", "node('linux') { gate 'three' }; gate 'paused'");
        farm.freestyle("web/cancelled", "mac", "");
        farm.freestyle("web/waiting", "mac", "");
        for (String gate : List.of("one", "three", "two")) {
            farm.advance(120);
            farm.finish(gate);
        }
        jenkins.getQueue().cancel(farm.job(FreeStyleProject.class, "web/cancelled"));
        farm.freestyle("web/running", "linux", "");
        farm.advance(360);
        farm.periodicPass();
        StatusUpdater.get().refresh();

        UsageClient client = UsageClient.of(rule);
        assertThat(client.csv(TODAY, "by", "name", "builds", "tasks", "unstartedTasks", "maxWait", "executorHours"))
                .contains("team web 3 6 2 720 0.2", "label mac 0 2 2 720 0");
        JsonNode web = client.json(TODAY).at("/rows/1/period");
        JsonNode results = new ObjectMapper().readTree(client.get("api/json")).at("/timeToResultByTeam/0");
        assertThat(results.get("builds").asInt()).isOne();
        assertThat(results.get("meanSeconds").asInt())
                .isEqualTo(web.get("meanTimeToResult").asInt());
        assertThat(StatusUpdater.get().latest().lastDay().periods().stream()
                        .flatMap(period -> period.byTeam().values().stream())
                        .reduce(LastDay.Tally::plus))
                .hasValue(new LastDay.Tally(720, web.get("totalWait").asDouble(), 6));

        ZonedDateTime began = Instant.ofEpochSecond((long) TestClock.START).atZone(ZoneId.systemDefault());
        JsonNode json = client.json(TODAY);
        assertThat(json.get("timeZone").asText()).isEqualTo(began.getZone().getId());
        assertThat(json.at("/waitsByHour/0/meanWait/" + began.getDayOfWeek().ordinal() + "/" + began.getHour())
                        .asInt())
                .isEqualTo(540);
        assertThat(json.at("/jobsByWait/0").asText()).isEqualTo("web/waiting");
        assertThat(client.get("usage/" + TODAY)).contains("2 tasks, mean wait 9m 00s");
    }

    @Test
    void shouldSayWhatIsWrongWithAPeriodWhereverItIsAskedFor() throws Exception {
        UsageClient client = UsageClient.of(rule);
        assertThat(client.text("?from=2027-02-30", "fl-fault")).contains("'2027-02-30'");
        for (String file : List.of("csv", "json")) {
            WebResponse refusal = client.send("usage/" + file + "?from=2027-02-01");
            assertThat(refusal.getStatusCode()).isEqualTo(400);
            assertThat(refusal.getContentAsString())
                    .contains("ends before it begins")
                    .doesNotContain("<html");
        }
        assertThat(client.text("csv?from=2027-02-01&fromForm=true", "fl-fault")).contains("ends before it begins");
        assertThat(client.json("?from=0000-01-01&to=9999-12-31").get("rows")).isEmpty();
    }

    @Test
    void shouldShowALeadTheJobsThatTheyMayReadAndNothingElse() throws Exception {
        farm.policy("""
                teams: [{name: secret-team, jobs: 'secret-folder/**'}]
                pools: [{name: common, labels: a1, pricePerHour: 2}, {name: secret-pool, labels: secret-label}]""");
        farm.agents(1, 1, "linux").agent("b", 1, "secret-label");
        run("web/app", "linux", 3600);
        run("web/secret-job", "linux", 7200);
        run("web/taken", "secret-label", 1800);
        run("secret-folder/job", "secret-label", 1800);
        farm.job(FreeStyleProject.class, "web/taken").delete();
        farm.job(FreeStyleProject.class, "web/taken");
        runTwoBranchesAndDeleteOne();
        jenkins.setSecurityRealm(rule.createDummySecurityRealm());
        jenkins.setAuthorizationStrategy(new MockAuthorizationStrategy()
                .grant(Jenkins.READ)
                .onRoot()
                .to("lead", "guest", "manager")
                .grant(Jenkins.MANAGE)
                .onRoot()
                .to("manager")
                .grant(Item.READ)
                .onPaths("web", "web/app", "web/repo")
                .to("lead", "guest")
                .grant(Item.READ)
                .onPaths("web/taken", "web/repo/master")
                .to("lead"));

        UsageClient lead = UsageClient.of(rule, "lead");
        assertThat(lead.get("")).contains("/fairlane/usage/");
        for (String day : List.of("from the record", "from stored totals")) {
            assertThat(lead.csv(TODAY, "by", "name", "executorHours", "cost"))
                    .as(day)
                    .containsExactly(
                            "team web 1.5 3",
                            "label linux 1.5 3",
                            "pool common 1.5 3",
                            "team_pool web 1.5 3",
                            "job web/app 1 2",
                            "job web/repo/* 0.25 0.5",
                            "job web/repo/master 0.25 0.5",
                            "folder web/repo 0.5 1");
            assertThat(lead.text(TODAY, "fl-by-folder")).contains("web/repo");
            assertThat(lead.text(TODAY, "fl-subpage") + lead.json(TODAY))
                    .doesNotContain("secret", "taken", "farm", "Builds read");
            assertThat(UsageClient.of(rule, "guest").csv(TODAY, "by", "name", "executorHours"))
                    .as("who may not read every branch")
                    .contains("team web 1");
            assertThat(UsageClient.of(rule, "manager").csv(TODAY, "by", "name", "executorHours"))
                    .contains("farm all 4.5", "team secret-team 0.5")
                    .noneMatch(line -> line.startsWith("job") || line.startsWith("folder"));
            farm.advance(3 * 24 * 3600);
            farm.periodicPass();
        }
        assertThat(UsageClient.of(rule, "stranger").send("usage/json").getStatusCode())
                .isEqualTo(403);
        assertThat(lead.browser()
                        .loadWebResponse(new WebRequest(
                                URI.create(rule.getURL() + "fairlane/usage/readYear")
                                        .toURL(),
                                HttpMethod.POST))
                        .getStatusCode())
                .isEqualTo(403);
    }

    /** The job has no task left, so no pass would ask about it. */
    @Test
    void shouldMatchJobsAgainstANewPolicyBeforeItTakesTheQueueLock() throws Exception {
        farm.agents(1, 1, "linux");
        run("web/app", "linux", 60);
        farm.periodicPass();

        farm.policy("teams: [{name: new, jobs: 'web/**'}]");

        assertThat(FairlaneSettings.get().policy().matcher())
                .extracting("matches", InstanceOfAssertFactories.MAP)
                .containsKey("web/app");
    }

    @Test
    void shouldLinkToASectionThatTheSettingsHave() throws Exception {
        JenkinsRule.WebClient browser = UsageClient.of(rule).browser();
        HtmlAnchor link = browser.goTo("fairlane/").querySelector("a[href*='configure#']");

        assertThat(link.<HtmlPage>click().getElementById(link.getHrefAttribute().split("#")[1]))
                .isNotNull();
    }

    private void runTwoBranchesAndDeleteOne() throws Exception {
        WorkflowMultiBranchProject repo = farm.job(WorkflowMultiBranchProject.class, "web/repo");
        try (MockSCMController scm = MockSCMController.create()) {
            scm.createRepository("repo");
            byte[] script = "node('linux') { gate BRANCH_NAME }".getBytes(StandardCharsets.UTF_8);
            scm.addFile("repo", "master", "add", "Jenkinsfile", script);
            scm.cloneBranch("repo", "master", "secret-branch");
            repo.getSourcesList().add(new BranchSource(new MockSCMSource(scm, "repo", new MockSCMDiscoverBranches())));
            repo.scheduleBuild2(0).getFuture().get();
            for (int branch = 0; branch < 2; branch++) {
                farm.awaitGates(1);
                farm.advance(900);
                farm.finish(farm.running().keySet().iterator().next());
            }
            repo.getItem("secret-branch").delete();
        }
    }

    private void run(String job, String label, int seconds) throws Exception {
        farm.freestyle(job, label, "");
        farm.advance(seconds);
        farm.finish(job);
    }
}

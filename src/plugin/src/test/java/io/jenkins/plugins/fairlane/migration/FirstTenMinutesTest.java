package io.jenkins.plugins.fairlane.migration;

import static org.assertj.core.api.Assertions.assertThat;

import groovy.lang.GroovyShell;
import hudson.model.Cause;
import hudson.model.CauseAction;
import hudson.model.FreeStyleProject;
import hudson.model.Job;
import hudson.model.Queue;
import hudson.plugins.throttleconcurrents.ThrottleJobProperty;
import hudson.triggers.TimerTrigger;
import io.jenkins.plugins.fairlane.testing.Patience;
import io.jenkins.plugins.fairlane.testing.SeparateJenkins;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import jenkins.model.ParameterizedJobMixIn;
import net.sf.json.JSONObject;
import org.apache.commons.io.IOUtils;
import org.htmlunit.html.HtmlAnchor;
import org.htmlunit.html.HtmlButton;
import org.htmlunit.html.HtmlInlineFrame;
import org.htmlunit.html.HtmlPage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.junit.jupiter.RealJenkinsExtension;

/** An administrator uploads Fairlane to a busy controller that has Priority Sorter and Throttle. All goes through pages. */
class FirstTenMinutesTest {
    private static final List<String> ARRIVALS = List.of(
            "marked",
            "nightly",
            "by-hand",
            "team-a/dormant",
            "team-a/build",
            "chosen",
            "team-ab/build",
            "release-docs",
            "tuned",
            "release");
    private static final List<String> ORDER = List.of(
            "blocker",
            "release-docs",
            "tuned",
            "release",
            "team-a/dormant",
            "team-a/build",
            "chosen",
            "team-ab/build",
            "by-hand",
            "nightly",
            "marked");

    @RegisterExtension
    private final RealJenkinsExtension controller = SeparateJenkins.withOnly(
                    "workflow-job", "cloudbees-folder", "throttle-concurrents")
            .addPlugins("rivals/PrioritySorter.hpi")
            .omitPlugins("fairlane");

    @Test
    void shouldKeepTheOrderThroughUploadAndImportAndCompareWithinFiveClicks() throws Throwable {
        String plugin = Path.of(getClass().getResource("/the.hpl").toURI()).toString();
        controller.then(rule -> {
            new GroovyShell(rule.jenkins.getPluginManager().uberClassLoader)
                    .evaluate(IOUtils.toString(
                            FirstTenMinutesTest.class.getResource("farm.groovy"), StandardCharsets.UTF_8));
            queueAll(rule);
            assertThat(drain(rule)).as("without Fairlane").isEqualTo(ORDER);
            assertThat(heldAtOnce(rule))
                    .as("under Throttle")
                    .containsExactlyInAnyOrder("licence-1", "licence-2", "single");

            queueAll(rule);
            upload(rule, Path.of(plugin));
            assertThat(drain(rule)).as("after the upload").isEqualTo(ORDER);
            compare(rule);

            queueAll(rule);
            importAndEnforce(rule);
            assertThat(drain(rule)).as("under the imported policy").isEqualTo(ORDER);
            for (FreeStyleProject job : rule.jenkins.allItems(FreeStyleProject.class)) {
                job.removeProperty(ThrottleJobProperty.class);
            }
            assertThat(heldAtOnce(rule))
                    .as("without Throttle")
                    .containsExactlyInAnyOrder("licence-1", "licence-2", "single");
            assertThat(text(rule, "manage/")).doesNotContain("could not", "only observes");
            assertThat(text(rule, "fairlane/import/")).contains("nothing to add");
        });
    }

    private static void upload(JenkinsRule rule, Path plugin) throws Exception {

        Thread.sleep(2000);
        long uploaded = System.currentTimeMillis();
        assertThat(rule.jenkins.getPlugin("fairlane")).isNull();
        rule.jenkins
                .getPluginManager()
                .dynamicLoad(
                        Files.copy(plugin, home(rule, "plugins/fairlane.hpl")).toFile());

        Patience.await("a plan", () -> api(rule).optInt("waiting") == ARRIVALS.size());
        assertThat(api(rule).getString("mode")).isEqualTo("observe");
        assertThat(api(rule).getJSONArray("queue").toArray())
                .allSatisfy(row ->
                        assertThat(((JSONObject) row).getLong("waitingSince")).isLessThan(uploaded - 1000));
        assertThat(text(rule, "manage/")).doesNotContain("could not");
    }

    private static void compare(JenkinsRule rule) throws Exception {
        Patience.await(
                "past builds",
                () -> text(rule, "fairlane/usage/")
                        .contains("figures come from Jenkins' own past builds. Builds read: 16."));
        JenkinsRule.WebClient browser = browser(rule);
        HtmlPage page =
                browser.goTo("").<HtmlAnchor>querySelector("a[href$='/manage']").click();
        page = page.getAnchorByText("Import priorities and limits").click();
        page = page.<HtmlButton>querySelector("button[value=compare]").click();
        Patience.await(
                "the replay",
                () -> browser.goTo("fairlane/whatIf/progress", "text/plain")
                        .getWebResponse()
                        .getContentAsString()
                        .isBlank());

        HtmlInlineFrame frame = ((HtmlPage) page.refresh()).getHtmlElementById("fl-report");
        assertThat(((HtmlPage) frame.getEnclosedPage()).asNormalizedText())
                .containsSubsequence(
                        "27 tasks on 1 agent",
                        "what really happened",
                        "the imported policy",
                        "Priority Sorter",
                        "stock Jenkins",
                        "how long 15 of the 27 tasks waited",
                        "Advice")
                .contains("against Priority Sorter, which is how the farm runs today");
    }

    private static void importAndEnforce(JenkinsRule rule) throws Exception {
        HtmlPage page = browser(rule).goTo("fairlane/import/");

        assertThat(page.getElementById("fl-additions").asNormalizedText())
                .contains(
                        "fairShare\tfalse",
                        "name: matlab-seats; total: 2",
                        "labels: big; resources: emulator: 4",
                        "rules\tjobs: **/release*; view: Releases; priority: 1\trelease, release-docs");
        assertThat(page.getElementById("fl-notes").asNormalizedText())
                .contains("begin alike, and so does its rule: team-ab/build.", "it is left out: team-a/dormant.");
        page.<HtmlButton>querySelector("button[value=enforce]").click();
        assertThat(api(rule).getString("mode")).isEqualTo("enforce");
    }

    private static void queueAll(JenkinsRule rule) throws Exception {
        schedule(rule, "blocker");
        Patience.await("the blocker", () -> Files.exists(home(rule, "started")));
        for (String name : ARRIVALS) {

            schedule(rule, name);
            Patience.await(
                    name,
                    () -> Stream.of(rule.jenkins.getQueue().getItems())
                            .anyMatch(item -> !(item instanceof Queue.WaitingItem)
                                    && !(item.task instanceof Queue.FlyweightTask)
                                    && ((Job<?, ?>) item.task.getOwnerTask())
                                            .getFullName()
                                            .equals(name)));
        }
    }

    /** The jobs that run at once when there are executors for all. */
    private static List<String> heldAtOnce(JenkinsRule rule) throws Exception {
        rule.jenkins.setNumExecutors(5);
        for (String name : List.of("licence-1", "licence-2", "licence-3", "single", "single")) {
            schedule(rule, name);
            for (int pass = 0; pass < 5; pass++) {
                rule.jenkins.getQueue().maintain();
                Thread.sleep(100);
            }
        }
        Patience.await(
                "three starts",
                () -> Files.exists(home(rule, "started"))
                        && Files.readAllLines(home(rule, "started")).size() >= 3);
        List<String> running = Files.readAllLines(home(rule, "started"));
        assertThat(rule.jenkins.getQueue().getItems()).hasSize(2);
        assertThat(drain(rule)).hasSize(5);
        rule.jenkins.setNumExecutors(1);
        return running;
    }

    private static void schedule(JenkinsRule rule, String name) {
        Cause cause = "by-hand".equals(name) ? new Cause.UserIdCause() : new TimerTrigger.TimerTriggerCause();
        rule.jenkins
                .getItemByFullName(name, ParameterizedJobMixIn.ParameterizedJob.class)
                .scheduleBuild2(0, new CauseAction(cause));
    }

    private static List<String> drain(JenkinsRule rule) throws Exception {
        Files.createFile(home(rule, "go"));
        rule.waitUntilNoActivity();
        List<String> started = Files.readAllLines(home(rule, "started"));
        Files.delete(home(rule, "go"));
        Files.delete(home(rule, "started"));
        return started;
    }

    private static Path home(JenkinsRule rule, String name) {
        return rule.jenkins.getRootDir().toPath().resolve(name);
    }

    private static JSONObject api(JenkinsRule rule) throws Exception {
        return rule.getJSON("fairlane/api/json").getJSONObject();
    }

    private static String text(JenkinsRule rule, String path) throws Exception {
        return browser(rule).goTo(path).getBody().getTextContent();
    }

    private static JenkinsRule.WebClient browser(JenkinsRule rule) {
        return rule.createWebClient().withJavaScriptEnabled(false);
    }
}

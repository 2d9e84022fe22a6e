package io.jenkins.plugins.fairlane.whatif;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import hudson.model.FreeStyleProject;
import hudson.model.Item;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioReader;
import io.jenkins.plugins.fairlane.recording.Recorder;
import io.jenkins.plugins.fairlane.report.html.Report;
import io.jenkins.plugins.fairlane.report.trial.Contenders;
import io.jenkins.plugins.fairlane.report.trial.FarmChanges;
import io.jenkins.plugins.fairlane.report.trial.Figures;
import io.jenkins.plugins.fairlane.report.trial.Results;
import io.jenkins.plugins.fairlane.report.trial.Trial;
import io.jenkins.plugins.fairlane.report.usage.TimeStatistics;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.testing.FarmTest;
import io.jenkins.plugins.fairlane.testing.Forms;
import io.jenkins.plugins.fairlane.testing.OtherPlugins;
import io.jenkins.plugins.fairlane.testing.Patience;
import io.jenkins.plugins.fairlane.testing.QuickPipelines;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import org.htmlunit.html.HtmlAnchor;
import org.htmlunit.html.HtmlButton;
import org.htmlunit.html.HtmlCheckBoxInput;
import org.htmlunit.html.HtmlInput;
import org.htmlunit.html.HtmlPage;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.MockAuthorizationStrategy;

@ExtendWith(QuickPipelines.class)
class WhatIfTest extends FarmTest {
    /** The test's clock jumps to this day, so Fairlane did not run on those before it. */
    private static final String TODAY = "2027-01-15";

    private JenkinsRule.WebClient browser;

    @BeforeEach
    void openBrowser() {
        browser = farm.rule().createWebClient().withJavaScriptEnabled(false);
    }

    private void recordThreeBuildsThatWait() throws Exception {
        farm.policy("{resources: [{name: rig, total: 1}], pools: [{name: all, labels: linux, pricePerHour: 4}]}")
                .agents(1, 2, "linux");
        for (String job : List.of("web/a", "web/b", "ops/c")) {
            farm.freestyle(job, "linux", "resources: rig");
        }
        for (int task = 0; task < 3; task++) {
            farm.advance(600);
            farm.finish(farm.running().keySet().iterator().next());
        }
    }

    @Test
    void shouldReplayOtherFarmsAndKeepWhatWasTypedAfterAMistake() throws Exception {
        recordThreeBuildsThatWait();
        compare(Map.of("from", TODAY, "agents", "1", "label", "linux", "total:rig", "3"));
        assertThat(report())
                .containsSubsequence(
                        "what really happened\t20m 00s",
                        "the policy in force, changed farm\t10m 00s\t-50%\t+4.00",
                        "the policy in force\t20m 00s\ttoday",
                        "stock Jenkins",
                        "under the policy in force, 3 of 3 tasks wait as long",
                        "1 more agent like a1; 3 of rig",
                        "One more of the resource rig",
                        "saves 20m 00s");
        assertThat(WhatIfPage.get().answer().report()).contains("\"web/a\"", "\"#1\"");

        HtmlPage refused = compare(Map.of("agents", "-2"));
        assertThat(refused.getElementById("fl-fault").getTextContent())
                .contains("cannot remove 2 agents, since 'linux' has 1");
        assertThat(refused.<HtmlInput>getElementByName("total:rig").getValue()).isEqualTo("3");
        assertThat(compare(Map.of("agents", "<b>")).getElementById("fl-fault").getTextContent())
                .contains("such as 5 or -2, not '<b>'");
        assertThat(compare(Map.of("agents", "", "from", "", "to", "2027-01-14"))
                        .getElementById("fl-fault")
                        .getTextContent())
                .contains("no task that ended");
        assertThat(compare(Map.of("from", TODAY)).getElementById("fl-fault").getTextContent())
                .contains("ends before it begins");
        assertThat(browser.withThrowExceptionOnFailingStatusCode(false)
                        .goTo("fairlane/scenario?from=2027-01-15&to=2027-01-14", "text/plain")
                        .getWebResponse()
                        .getContentAsString())
                .contains("ends before it begins");
    }

    @Test
    void shouldReplayWhatBuildsUsedUnderPackAndShowNoGainFromKills() throws Exception {
        MeasuredBuilds.record(farm);

        HtmlPage page = browser.goTo("fairlane/whatIf/");
        page.<HtmlInput>getElementByName("from").setValue(TODAY);
        page.<HtmlCheckBoxInput>getElementByName("pack").setChecked(true);
        page.<HtmlButton>querySelector("form[name=compare] button").click();
        String file = awaitAnswer()
                .<HtmlAnchor>getHtmlElementById("fl-scenario")
                .click()
                .getWebResponse()
                .getContentAsString();

        assertThat(file).contains("\"memoryMb\" : 8000000", "\"usedCpus\" : 1.5", "\"usedMemoryMb\" : 3000000");
        assertThat(report())
                .containsSubsequence(
                        "what really happened\t25m 00s",
                        "sizing pack, changed farm\t15m 00s\t-40%",
                        "sizing pack\t25m 00s\t0%",
                        "the policy in force\t25m 00s\ttoday",
                        "4 of 4 tasks wait as long",
                        "at least 2 executors for each CPU on a1",
                        "Give a1 2 executors instead of 1");
        farm.policy("mode: observe");
        compare(Map.of("executors", "4"));
        assertThat(report()).contains("stock Jenkins, changed farm\t5m 00s*\t2 more killed");
    }

    @Test
    void shouldHoldThrottlesLimitInEveryRowAndNameItAsTheBottleneck() throws Exception {
        farm.policy("mode: observe").agents(1, 3, "linux");
        OtherPlugins.defineCategory("MATLAB", 0, 1);
        for (String name : List.of("sim/a", "sim/b")) {
            FreeStyleProject job = farm.freestyleJob(name, "linux", "");
            job.addProperty(OtherPlugins.throttleCategory("MATLAB"));
            job.scheduleBuild2(0);
            farm.settle();
        }
        farm.advance(1);
        farm.pipeline("sim/step", "throttle(['MATLAB']) { node('linux') { gate 'step' } }");
        for (int task = 0; task < 3; task++) {
            farm.advance(task == 0 ? 599 : 600);
            farm.finish(farm.running().keySet().iterator().next());
        }

        HtmlPage page = compare(Map.of("from", TODAY, "agents", "1"));

        assertThat(report())
                .containsSubsequence(
                        "what really happened\t20m 00s",
                        "the saved policy, if enforced, changed farm\t20m 00s\t0%",
                        "stock Jenkins\t20m 00s\ttoday",
                        "what really happened\t10m 00s",
                        "3 of 3 tasks wait as long",
                        "One more of the resource matlab")
                .doesNotContain("One more agent");
        String file = page.<HtmlAnchor>getHtmlElementById("fl-scenario")
                .click()
                .getWebResponse()
                .getContentAsString();
        Scenario downloaded = ScenarioReader.read(new ObjectMapper().readValue(file, Object.class));
        FarmChanges changes = new FarmChanges(downloaded).addAgents(1, "", null);
        Trial trial =
                new Trial(downloaded, Contenders.of(downloaded, Map.of(), changes), List.of(changes.note()), true);
        assertThat(Report.page("the builds of " + TODAY, run(trial)))
                .as("the report from the download")
                .isEqualTo(WhatIfPage.get().answer().report());

        compare(Map.of("agents", "", "total:matlab", "3"));
        assertThat(report()).contains("stock Jenkins, changed farm\t10m 00s\t-50%");
    }

    @Test
    void shouldGiveWhatReallyHappenedAsUsageDoes() throws Exception {
        farm.policy("mode: observe").agents(1, 1, "linux");
        farm.advance(15.5 * 3600);
        farm.pipeline("web/overnight", "node { gate 'before' }; node { gate 'after' }");
        farm.advance(600);
        farm.finish("before");
        farm.freestyle("ops/twice", "", "");
        Future<?> cancelled = farm.freestyle("ops/cancelled", "", "");
        WorkflowRun aborted = farm.pipeline("web/aborted", "node { gate 'never' }");
        farm.advance(300);
        cancelled.cancel(true);
        farm.advance(1500);
        aborted.doStop();
        farm.rule().waitForCompletion(aborted);
        farm.finish("after");
        farm.freestyle("ops/twice", "", "");
        farm.advance(70);
        farm.finish("ops/twice");
        farm.pipeline("ops/pauses", "node { gate 'first' }; gate 'outside'");
        farm.finish("ops/twice");
        farm.advance(30);
        farm.finish("first");
        farm.freestyle("ops/runs", "", "");
        farm.freestyle("web/waits", "", "");
        farm.freestyle("web/stuck", "mac", "");
        farm.advance(2000);

        for (List<String> days : List.of(List.of("15", "15"), List.of("16", "16"), List.of("15", "16"))) {
            String from = "2027-01-" + days.get(0);
            String to = "2027-01-" + days.get(1);
            Results results = run(new Question(Map.of("from", from, "to", to), null).trial());
            Map<String, List<String>> real = new TreeMap<>();
            results.recorded().byTeam().forEach((team, figures) -> real.put(team, asInUsage(figures)));

            assertThat(real).as(from + " to " + to).hasSize(2).isEqualTo(usage(from, to));
        }
        compare(Map.of());
        assertThat(report())
                .contains("10 of 10 tasks wait as long", "still wait or run count as far as they have come: 3");
    }

    @Test
    void shouldMarkThePeriodsOfWhichTheRecordLacksAPart() throws Exception {
        recordThreeBuildsThatWait();
        compare(Map.of("from", TODAY));
        assertThat(report()).contains("what really happened\t20m 00s\t").doesNotContain("*");

        compare(Map.of("from", "2026-12-01"));
        assertThat(report()).contains("what really happened\t20m 00s*", "keeps no tasks from before 2027-01-08");

        Files.writeString(
                jenkins.getRootDir().toPath().resolve("fairlane-record/" + TODAY + ".jsonl"),
                "\n{\"run\": {",
                StandardOpenOption.APPEND);
        compare(Map.of("from", TODAY));
        assertThat(report()).contains("what really happened\t20m 00s*", TODAY + ": the record has lost entries");
        Problems.get().doClear();
    }

    private static List<String> asInUsage(Figures figures) {
        TimeStatistics results = figures.timeToResult();
        return Stream.of(
                        figures.builds(),
                        results.count() == 0 ? null : results.mean(),
                        figures.tasks() + figures.unstarted(),
                        figures.waits().mean(),
                        figures.waits().max())
                .map(figure -> figure == null ? "" : Keys.plain(Math.round(1000 * figure.doubleValue()) / 1000.0))
                .toList();
    }

    /** Each team's figures. */
    private Map<String, List<String>> usage(String from, String to) throws Exception {
        List<List<String>> rows = browser.goTo("fairlane/usage/csv?from=" + from + "&to=" + to, "text/csv")
                .getWebResponse()
                .getContentAsString()
                .lines()
                .map(line -> List.of(line.split(",", -1)))
                .toList();
        List<String> columns = List.of("builds", "meanTimeToResult", "tasks", "meanWait", "maxWait");
        return rows.stream()
                .filter(row -> row.subList(0, 3).equals(List.of(from, to, "team")))
                .collect(Collectors.toMap(
                        row -> row.get(3),
                        row -> columns.stream()
                                .map(rows.get(0)::indexOf)
                                .map(row::get)
                                .toList()));
    }

    private static Results run(Trial trial) {
        return trial.run(contender -> contender.run(finished -> {}));
    }

    @Test
    void shouldTryTheSettingsFormWithoutSavingIt() throws Exception {
        recordThreeBuildsThatWait();
        JenkinsRule.WebClient scripted = farm.rule().createWebClient();
        HtmlPage form = scripted.goTo("configure");
        Forms.type(form, "total", "many");
        form.getHtmlElementById("fl-try").click();
        Patience.await(
                "a refusal",
                () -> form.getElementById("fl-try-fault").getTextContent().contains("Total must be"));

        Forms.type(form, "total", "2");
        form.getHtmlElementById("fl-try").click();
        Patience.await(
                "the link",
                () -> !form.getElementById("fl-try-link").getAttribute("class").contains("hidden"));

        awaitAnswer();
        assertThat(report()).containsSubsequence("the edited policy\t13m 20s", "the policy in force\t20m 00s");
        assertThat(FairlaneSettings.get().policy().resources().totals().of("rig"))
                .isEqualTo(1);
    }

    @Test
    void shouldCancelAReplayAndShutOthersOut() throws Exception {
        recordThreeBuildsThatWait();
        // The replay cannot read the record meanwhile.
        synchronized (Recorder.get()) {
            HtmlPage running = browser.goTo("fairlane/whatIf/")
                    .<HtmlButton>querySelector("form[name=compare] button")
                    .click();
            running.<HtmlButton>querySelector("form[name=cancel] button").click();
        }
        assertThat(awaitAnswer().getElementById("fl-fault").getTextContent()).contains("cancelled");

        jenkins.setSecurityRealm(farm.rule().createDummySecurityRealm());
        jenkins.setAuthorizationStrategy(new MockAuthorizationStrategy()
                .grant(Jenkins.READ, Item.READ)
                .everywhere()
                .to("reader"));
        for (String path : List.of("whatIf/", "whatIf/report", "whatIf/progress", "import/")) {
            farm.rule()
                    .createWebClient()
                    .withJavaScriptEnabled(false)
                    .withBasicCredentials("reader")
                    .assertFails("fairlane/" + path, 403);
        }
    }

    private HtmlPage compare(Map<String, String> fields) throws Exception {
        HtmlPage page = browser.goTo("fairlane/whatIf/");
        fields.forEach((name, value) -> page.<HtmlInput>getElementByName(name).setValue(value));
        page.<HtmlButton>querySelector("form[name=compare] button").click();
        return awaitAnswer();
    }

    private HtmlPage awaitAnswer() throws Exception {
        Patience.await("the replay", () -> WhatIfPage.get().answer().progress() == null);
        return browser.goTo("fairlane/whatIf/");
    }

    private String report() throws Exception {
        return browser.goTo("fairlane/whatIf/report").asNormalizedText();
    }
}

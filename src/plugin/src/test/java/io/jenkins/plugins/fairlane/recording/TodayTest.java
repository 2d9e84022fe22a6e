package io.jenkins.plugins.fairlane.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import hudson.model.Action;
import hudson.model.FreeStyleProject;
import hudson.model.Queue;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.migration.RealSorter;
import io.jenkins.plugins.fairlane.report.record.RecordedRun;
import io.jenkins.plugins.fairlane.report.text.Table;
import io.jenkins.plugins.fairlane.report.trial.Contender;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.testing.OtherPlugins;
import io.jenkins.plugins.fairlane.testing.OwnPlugins;
import io.jenkins.plugins.fairlane.testing.Patience;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import io.jenkins.plugins.fairlane.whatif.WhatIfPage;
import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import jenkins.model.ParameterizedJobMixIn;
import org.codehaus.groovy.runtime.InvokerHelper;
import org.htmlunit.html.HtmlButton;
import org.htmlunit.html.HtmlPage;
import org.junit.jupiter.api.Test;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.junit.jupiter.WithJenkins;

/** Replays beside the real Priority Sorter, Throttle and metrics plugins, in one Jenkins, as none can be taken out again. */
@WithJenkins
class TodayTest {
    private static final List<String> ARRIVALS =
            List.of("sim/a", "ops/hold", "sim/b", "ops/a", "ops/b", "web/a", "web/b");
    /** The licence holds sim/b back, and priorities put web before ops. */
    private static final List<String> ENDS = List.of("ops/hold", "web/a", "web/b", "ops/a", "ops/b", "sim/a", "sim/b");

    private static final String COMPARE = "form[name=compare] button";

    private TestFarm farm;

    @Test
    void shouldReplayTheImportedPolicyOnItsOwnHistoryAsNoChange(@OwnPlugins JenkinsRule rule) throws Exception {
        farm = new TestFarm(rule);
        farm.awaitRebuild();
        farm.policy("mode: observe").agents(2, 1, "linux");
        RealSorter.install();
        RealSorter.set("Absolute", 5, 3, List.of(RealSorter.group(RealSorter.members("FolderBased", "web"), 1)));
        OtherPlugins.defineCategory("licence", 0, 1);
        for (String name : ARRIVALS) {
            if ("web/b".equals(name)) {
                farm.pipelineJob(name, "node('linux') { gate 'web/b' }");
            } else if (name.startsWith("sim/")) {
                farm.freestyleJob(name, "linux", "").addProperty(OtherPlugins.throttleCategory("licence"));
            } else {
                farm.freestyleJob(name, "linux", "");
            }
        }
        play();

        HtmlPage saved = report("whatIf/", COMPARE);
        assertThat(saved.asNormalizedText()).contains("against Priority Sorter, which is how the farm runs today");
        assertThat(changes(saved, "the saved policy, if enforced"))
                .hasEntrySatisfying("web", change -> assertThat(change).startsWith("+"))
                .hasEntrySatisfying("ops", change -> assertThat(change).startsWith("-"));
        requireNoChange(report("import/", "button[value=compare]"), 7);

        click("import/", "button[value=enforce]");
        assertThat(FairlaneSettings.get().policy().enforced()).isTrue();
        play();

        HtmlPage after = report("whatIf/", COMPARE);
        assertThat(after.asNormalizedText()).contains("against the policy in force");
        requireNoChange(after, 14);
        readsAWaitThatTheMetricsPluginHasKept();
        assertThat(Problems.get().fallbacks()).isZero();
    }

    /** The 0% is earned only if the baseline is what happened, and another order would have shown. */
    private static void requireNoChange(HtmlPage report, int tasks) {
        assertThat(changes(report, "the imported policy")).isEqualTo(Map.of("ops", "0%", "sim", "0%", "web", "0%"));
        assertThat(changes(report, Contender.STOCK)).containsEntry("sim", "0%").doesNotContainEntry("web", "0%");
        assertThat(report.asNormalizedText())
                .contains(tasks + " of " + tasks + " tasks wait as long")
                .containsPattern("Their mean wait is (\\w+ \\w+); it really was \\1\\.");
    }

    /** It first sits out a quiet period, and is then blocked by Throttle. */
    private void readsAWaitThatTheMetricsPluginHasKept() throws Exception {
        JenkinsRule rule = farm.rule();
        rule.jenkins
                .getPluginManager()
                .dynamicLoad(
                        new File(getClass().getResource("/rivals/metrics.hpi").toURI()));
        farm.policy("mode: 'off'");
        schedule("sim/a");
        FreeStyleProject job = farm.job(FreeStyleProject.class, "sim/b");
        job.scheduleBuild2(1);
        Patience.await("its block", () -> {
            rule.jenkins.getQueue().maintain();
            return job.getQueueItem() instanceof Queue.BlockedItem;
        });
        Thread.sleep(500);
        farm.finishAll();
        Action kept = job.getLastBuild().getAllActions().stream()
                .filter(action -> "TimeInQueueAction".equals(action.getClass().getSimpleName()))
                .findFirst()
                .orElseThrow();
        ToDoubleFunction<String> seconds =
                part -> (Long) InvokerHelper.getProperty(kept, part + "DurationMillis") / 1000.0;

        RecordedRun run =
                PastBuild.find(job, 3, List.of()).orElseThrow().runs().call().get(0);

        assertThat(seconds.applyAsDouble("waiting")).isGreaterThan(0.5);
        assertThat(run.waited())
                .isGreaterThanOrEqualTo(0.5)
                .isCloseTo(seconds.applyAsDouble("queuing") - seconds.applyAsDouble("waiting"), within(0.001));
        assertThat(run.details().blocked()).isPositive().isLessThanOrEqualTo(seconds.applyAsDouble("blocked"));
        assertThat(PastBuild.find(job, 1, List.of())
                        .orElseThrow()
                        .runs()
                        .call()
                        .get(0)
                        .waited())
                .isNaN();
    }

    private void play() throws Exception {
        for (String job : ARRIVALS) {
            schedule(job);
            farm.advance(10);
        }
        for (String job : ENDS) {
            farm.advance(600);
            farm.finish(job);
        }
    }

    private void schedule(String name) throws Exception {
        farm.rule()
                .jenkins
                .getItemByFullName(name, ParameterizedJobMixIn.ParameterizedJob.class)
                .scheduleBuild2(0);
        farm.settle();
    }

    private HtmlPage report(String page, String button) throws Exception {
        click(page, button);
        Patience.await("the replay", () -> WhatIfPage.get().answer().progress() == null);
        assertThat(WhatIfPage.get().answer().fault()).isNull();
        return open("whatIf/report");
    }

    private void click(String page, String button) throws Exception {
        open(page).<HtmlButton>querySelector(button).click();
    }

    private HtmlPage open(String page) throws Exception {
        return farm.rule().createWebClient().withJavaScriptEnabled(false).goTo("fairlane/" + page);
    }

    /** Each team's gain or loss in a row. */
    private static Map<String, String> changes(HtmlPage report, String row) {
        return report.querySelectorAll(".team").stream()
                .collect(Collectors.toMap(
                        team -> team.getFirstChild().getTextContent(),
                        team -> team.querySelector("[title='" + row + "'] b")
                                .getTextContent()
                                .replace(Table.INCOMPLETE, "")));
    }
}

package io.jenkins.plugins.fairlane.browser;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.darktheme.DarkThemeManagerFactory;
import io.jenkins.plugins.fairlane.status.StatusUpdater;
import io.jenkins.plugins.thememanager.ThemeManagerPageDecorator;
import java.util.List;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;

class WaitedRun extends Chromium {
    private static final String LONG = "long_name_".repeat(8);

    @Test
    void shouldSayWhyEachBlockWaitedOnAPhoneAndInTheDark() throws Exception {
        farm.policy("teams: [{name: web, jobs: 'web/**', maxExecutors: 1}]").agents(2, 1, "linux " + LONG);
        farm.freestyle("web/lint", "linux", "");
        farm.freestyle("data/train", "linux", "");
        farm.freestyle("ops/" + LONG, "linux", "priority: 1");
        WorkflowRun run = farm.pipeline("web/test", """
                stage('Build') { node('linux') { gate 'build' } }
                stage('<b>Test') { node('%s') { gate 'test' } }""".formatted(LONG));
        finishAfter(200, "web/lint");
        finishAfter(520, "data/train");
        farm.freestyle("data/bench", "linux", "");
        finishAfter(60, "build");
        finishAfter(90, "data/bench");
        farm.finishAll();
        rule.waitForCompletion(run);

        for (String theme : List.of("none", "dark")) {
            if ("dark".equals(theme)) {
                ThemeManagerPageDecorator.get().setTheme(new DarkThemeManagerFactory());
            }
            for (int width : List.of(1280, 390)) {
                resize(width);
                open(run.getUrl());
                assertThat(text("#fl-waited"))
                        .contains("maxExecutors 1", "<b>Test")
                        .doesNotContain("labelled " + LONG);
                click("#fl-waited details:not([open]) summary");
                awaitText("#fl-waited", "labelled " + LONG);
                photograph("waited-" + theme + "-" + width);
                assertFits("#fl-waited :is(summary, dd, p, a)");
                assertThat(number("document.querySelector('#fl-waited dd').offsetWidth"))
                        .as("room for a reason")
                        .isGreaterThan(200);
            }
        }
        click("#fl-waited a");
        await("the other build's page", () -> browser.getCurrentUrl().endsWith("/job/data/job/train/1/"));
    }

    private void finishAfter(double seconds, String gate) throws Exception {
        StatusUpdater.get().refresh();
        farm.advance(seconds);
        farm.finish(gate);
    }
}

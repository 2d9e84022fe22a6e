package io.jenkins.plugins.fairlane.browser;

import static io.jenkins.plugins.fairlane.testing.StoredBlocks.block;
import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.FreeStyleProject;
import hudson.model.Run;
import hudson.tasks.Shell;
import io.jenkins.plugins.darktheme.DarkThemeManagerFactory;
import io.jenkins.plugins.fairlane.sizing.MeasuredBlock;
import io.jenkins.plugins.fairlane.testing.ChangedAnswers;
import io.jenkins.plugins.fairlane.testing.Load;
import io.jenkins.plugins.fairlane.testing.StoredBlocks;
import io.jenkins.plugins.thememanager.ThemeManagerPageDecorator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Memory and CPU on a build's page, a job's page and the Fairlane page. */
class SizesRun extends Chromium {
    private static final String LONG = "<b>" + "a_name_that_goes_on".repeat(5);

    @AfterEach
    void resetTheme() {
        ThemeManagerPageDecorator.get().setTheme(null);
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "dark"})
    void shouldKeepTwoHundredBlocksWithinThePage(String theme) throws Exception {
        if ("dark".equals(theme)) {
            ThemeManagerPageDecorator.get().setTheme(new DarkThemeManagerFactory());
        }
        Run<?, ?> build = null;
        for (int number = 1; number <= 12; number++) {
            build = farm.pipeline("wide", "");
            int growth = 150 * number;
            StoredBlocks.store(build, block("Compile", 0, 3000 + growth, 3.5, false));
            StoredBlocks.store(build, block(LONG, 100, 2500 - growth / 2, 1 + number % 3, number % 4 == 0));
            StoredBlocks.store(
                    build,
                    IntStream.range(0, 198)
                            .mapToObj(at -> block("Test/shard " + at, 100 + 15 * at, 200 + 5 * at, 0.4, false))
                            .toArray(MeasuredBlock[]::new));
        }
        for (int width : List.of(1280, 390)) {
            resize(width);
            look(build.getUrl(), "build-" + theme + "-" + width, "rect", "fill", 8);
            assertThat(text("#fl-killed")).contains(LONG);
            look("job/wide/", "trend-" + theme + "-" + width, ".fl-dot", "stroke", 7);
            assertThat(number("document.querySelectorAll('.fl-blocks tbody tr').length"))
                    .isEqualTo(200);
        }
        click("#fl-trend td a");
        awaitText("h1", "#4");
    }

    @Test
    void shouldShowWhatARealProcessUsedAndWhatAgentsHave() throws Exception {
        farm.policy("pools: [{name: linux, labels: 'a1 big'}]");
        farm.agent("a1", 1, "");
        ChangedAnswers.agent(farm, "big", ChangedAnswers.ofMachine("big", false));
        ChangedAnswers.agent(farm, "mac-" + "long-name-".repeat(6), ChangedAnswers.ofOtherSystem());
        FreeStyleProject job = farm.freestyleJob("plain", "a1", "");
        job.getBuildersList().replaceBy(List.of(new Shell(Load.command(200, 4))));
        Run<?, ?> build = rule.buildAndAssertSuccess(job);

        look(build.getUrl(), "build-freestyle", "rect", "fill", 1);
        assertThat(text("#fl-used")).containsPattern("up to 2\\d\\d MB");
        look("job/plain/", "trend-freestyle", ".fl-dot", "stroke", 1);

        farm.block("stated", "big", "cpus: 4, memoryMb: 6000");
        ChangedAnswers.sample(farm);
        for (int width : List.of(1280, 390)) {
            resize(width);
            open("fairlane/");
            click(".fl-pool h3");
            photograph("agents-" + width);
            assertFits(".fl-size > *");
            assertThat(number("document.querySelector('.fl-size svg').getBoundingClientRect().width"))
                    .isGreaterThan(30);
        }
        assertThat(text(".fl-pool")).contains("2 GB used, 5.9 GB booked of 16 GB", "not measured: not Linux");
    }

    private void look(String page, String picture, String shapes, String paint, int colours) throws Exception {
        open(page);
        browser.executeScript(
                "arguments[0].scrollIntoView({block: 'end', behavior: 'instant'})", find(".fl-blocks .fl-scroll"));
        photograph(picture);
        assertFits(".fl-blocks :is(.fl-card, td, th)");
        assertThat(number("document.querySelector('.fl-blocks').offsetHeight")).isLessThan(900);
        assertThat(number("document.querySelector('.fl-plot svg').getBoundingClientRect().width"))
                .isGreaterThan(200);
        assertThat(number(
                        "new Set([...document.querySelectorAll('.fl-plot %s')].map(one => getComputedStyle(one).%s)).size"
                                .formatted(shapes, paint)))
                .isEqualTo(colours);
    }
}

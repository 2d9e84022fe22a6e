package io.jenkins.plugins.fairlane.browser;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.FreeStyleProject;
import io.jenkins.plugins.fairlane.whatif.MeasuredBuilds;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

/** What if and its report, as people use them. */
class WhatIfRun extends Chromium {
    private static final String LONG = "a_name_that_goes_on_and_on".repeat(2);

    @Test
    void shouldFindARunInTheReportAndKeepItInViewWhileZooming() throws Exception {
        farm.agents(1, 1, "");
        farm.pipeline("web/app", "stage('compile') { node { gate 'compile' } }");
        farm.freestyle("data/etl", "", "");
        for (String gate : List.of("compile", "data/etl")) {
            farm.advance(600);
            farm.finish(gate);
        }
        resize(390);
        openReport();

        type("#search", "app #1 compile");
        find("#found button").sendKeys(Keys.ENTER);
        assertThat(text("#details")).contains("web/app#1 · compile, on a1 from 2027-01-15", "ran 10m");
        find("#timeline").sendKeys(Keys.ARROW_RIGHT);
        assertThat(text("#details")).contains("data/etl#1", "waited 10m");
        String axis = text("#axis");
        find("#in").sendKeys(Keys.ENTER);
        assertThat(text("#axis")).isNotEqualTo(axis);
        assertThat(number("document.querySelector('.chosen').getBBox().width")).isGreaterThan(900);
        assertFits(".fl-axis span, .team, .scroll, .controls");
        assertThat(
                        number(
                                "Math.min(...[...document.querySelectorAll('.fl-axis')].map(axis => axis.clientWidth - axis.scrollWidth))"))
                .isZero();
    }

    @Test
    void shouldFindRunsAsJenkinsAndPeopleWriteThem() throws Exception {
        farm.agents(1, 1, "");
        for (int number : List.of(3, 30, 32)) {
            farm.job(FreeStyleProject.class, "web/build").updateNextBuildNumber(number);
            farm.freestyle("web/build", "", "");
            farm.advance(number == 30 ? 86_400 : 60);
            farm.finish("web/build");
        }
        openReport();

        Map<String, List<String>> found = Map.of(
                "web \u00bb build #32", List.of("32"),
                "#3", List.of("3"),
                "15 Jan", List.of("3", "30"),
                "january 16", List.of("32"),
                "(web", List.of());
        for (Map.Entry<String, List<String>> query : found.entrySet()) {
            type("#search", query.getKey());
            assertThat(text("#found button").replaceAll("web/build#(\\d+)[^|]*", "$1"))
                    .as(query.getKey())
                    .isEqualTo(String.join("|", query.getValue()));
        }
    }

    @Test
    void shouldNameAMistakeAndKeepLongNamesInView() throws Exception {
        farm.policy("{mode: observe, resources: [{name: " + LONG + ", total: 1}], pools: [{name: all, labels: " + LONG
                        + ", pricePerHour: 3}]}")
                .agent(LONG + "1", 1, LONG);
        List<String> jobs = List.of(LONG + "/" + LONG, LONG + "/b", "web/a", "web/b");
        for (String job : jobs) {
            farm.freestyle(job, LONG, "");
        }
        for (String job : jobs) {
            farm.advance(600);
            farm.finish(job);
        }
        for (int width : List.of(1280, 390)) {
            resize(width);
            open("fairlane/whatIf/");
            type("[name=agents]", "2");
            type("[name=label]", LONG + "x" + Keys.ENTER);
            awaitText("#fl-fault", "no agent matches");
            photograph("what-if-mistake-" + width);
            assertFits("#fl-fault, form[name=compare] label");
            assertThat(number("document.documentElement.scrollWidth")).isLessThanOrEqualTo(width);

            type("[name=label]", Keys.ENTER.toString());
            WebElement frame = find("#fl-report");
            photograph("what-if-" + width);
            browser.switchTo().frame(frame);
            awaitText("table", "+4.00");
            assertThat(number("document.documentElement.scrollWidth - innerWidth"))
                    .isNotPositive();
        }
    }

    @Test
    void shouldTryPackWithOneTick() throws Exception {
        MeasuredBuilds.record(farm);
        open("fairlane/whatIf/");
        click("[name=pack]");
        click("form[name=compare] button");
        WebElement frame = find("#fl-report");
        photograph("what-if-pack");

        assertThat(find("[name=pack]").isSelected()).isTrue();
        browser.switchTo().frame(frame);
        awaitText("table", "-40%");
    }

    /** A theme sets Jenkins' variables, whatever the system prefers. */
    @Test
    void shouldDarkenTheReportWithTheThemeAroundIt() throws Exception {
        farm.agents(1, 1, "");
        farm.freestyle("web/a", "", "");
        farm.advance(60);
        String background = "getComputedStyle(document.documentElement).backgroundColor.match(/\\d+/)[0] * 1";
        openReport();
        assertThat(number(background)).isEqualTo(255);

        browser.executeCdpCommand("Page.addScriptToEvaluateOnNewDocument", Map.of("source", """
const theme = new CSSStyleSheet();
theme.replaceSync(':root { --text-color: oklch(0.98 0 0) !important; --background: #1f1f23 !important; }');
document.adoptedStyleSheets = [theme];"""));
        open("fairlane/whatIf/");
        browser.switchTo().frame(find("#fl-report"));
        await("a dark report", () -> number(background) < 50);
        photograph("what-if-dark");
    }

    private void openReport() throws Exception {
        open("fairlane/whatIf/");
        click("form[name=compare] button");
        browser.switchTo().frame(find("#fl-report"));
        find("#timeline svg");
    }
}

package io.jenkins.plugins.fairlane.browser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.cloudbees.hudson.plugins.folder.Folder;
import hudson.model.FreeStyleProject;
import hudson.model.Item;
import hudson.model.Job;
import io.jenkins.plugins.darktheme.DarkThemeManagerFactory;
import io.jenkins.plugins.fairlane.page.RunNext;
import io.jenkins.plugins.fairlane.status.TimeSpans;
import io.jenkins.plugins.fairlane.testing.TestClock;
import io.jenkins.plugins.thememanager.ThemeManagerPageDecorator;
import java.util.List;
import java.util.Map;
import jenkins.model.Jenkins;
import net.sf.json.JSONObject;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.jvnet.hudson.test.MockAuthorizationStrategy;
import org.openqa.selenium.Keys;

/** The Fairlane page and the dashboard, as people use them. */
class PageRun extends Chromium {
    private static final String LONG =
            "a-name-that-goes-on-and-on".replace("-", "_").repeat(4);

    @Test
    void shouldUpdateInPlaceAndMoveTasksByKeyboard() throws Exception {
        farm.agents(1, 1, "");
        for (int job = 0; job < 25; job++) {
            farm.freestyle("job" + job, "", "estimate: 60");
        }
        open("fairlane/");
        String last = "#fl-run-next-"
                + jenkins.getItemByFullName("job24", Job.class).getQueueItem().getId();
        browser.executeScript(
                "arguments[0].focus(); getSelection().selectAllChildren(arguments[0].closest('tr').querySelector('.fl-task a'))",
                find(last));
        double top = number("document.activeElement.getBoundingClientRect().top");

        farm.freestyle("newcomer", "", "priority: 4, estimate: 60");
        awaitText("#fl-queue", "newcomer");
        assertThat(browser.executeScript("return '#' + document.activeElement.id + ' ' + getSelection()"))
                .isEqualTo(last + " job24");
        assertThat(number("document.getElementById('fl-queue-scroll').scrollTop"))
                .isPositive();
        assertThat(number("document.activeElement.getBoundingClientRect().top")).isCloseTo(top, within(20.0));

        browser.switchTo().activeElement().sendKeys(Keys.ENTER);
        awaitText("#fl-queue tbody tr:first-child", "job24");
        assertThat(browser.switchTo().activeElement().getText()).isEqualTo("Undo");
        assertFocusInView();
        browser.switchTo().activeElement().sendKeys(Keys.ENTER);
        awaitText("#fl-queue tbody tr:first-child .fl-task", "job1");
        assertFocusInView();

        type("#fl-search", "newcomer");
        await("one row", () -> "newcomer".equals(text(".fl-task")));
        click(".fl-task a");
        find("#main-panel .fl-wait");
        browser.navigate().back();
        assertThat(find("#fl-search").getDomProperty("value") + text(".fl-task"))
                .isEqualTo("newcomernewcomer");

        browser.executeCdpCommand(
                "Fetch.enable", Map.of("patterns", List.of(Map.of("urlPattern", "*/fairlane/content*"))));
        find("#fl-stale");
        browser.executeCdpCommand("Fetch.disable", Map.of());
        jenkins.setSecurityRealm(farm.rule().createDummySecurityRealm());
        jenkins.setAuthorizationStrategy(new MockAuthorizationStrategy());
        find("#fl-signed-out a");
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "dark"})
    void shouldKeepLongNamesInViewAndSmallTextLegible(String theme) throws Exception {
        if ("dark".equals(theme)) {
            ThemeManagerPageDecorator.get().setTheme(new DarkThemeManagerFactory());
        }
        farm.agents(1, 1, LONG);
        farm.freestyle("busy", "", "estimate: 60");
        farm.block(LONG + "/" + LONG, LONG, "priority: 'high'");
        for (int width : List.of(1280, 390)) {
            resize(width);
            open("fairlane/");
            photograph("page-" + theme + "-" + width);
            assertFits(".fl-run-next, .fl-start, .fl-card, .fl-reason");
        }
        assertThat(number("""
(() => {
const canvas = new OffscreenCanvas(1, 1).getContext('2d');
const light = (...colours) => {
colours.forEach(colour => { canvas.fillStyle = colour; canvas.fillRect(0, 0, 1, 1); });
const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map(part => ((part / 255 + 0.055) / 1.055) ** 2.4);
return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
};
const behind = element => element ? [...behind(element.parentElement), getComputedStyle(element).backgroundColor] : ['white'];
return Math.min(...[...document.querySelectorAll('#fl-content :is(.fl-detail, .fl-note, dt, .fl-pill, .fl-reason, .fl-run-next)')].map(element => {
const ratio = light(...behind(element), getComputedStyle(element).color) / light(...behind(element));
return Math.max(ratio, 1 / ratio);
}));
})()""")).as("the least contrast").isGreaterThanOrEqualTo(4.5);
        assertThat(browser.executeScript("return document.documentElement.dataset.theme"))
                .isEqualTo(theme);
    }

    @Test
    void shouldKeepHeadingsWholeAndSearchResultsInViewOnAPhone() throws Exception {
        farm.agents(1, 1, "");
        farm.freestyle(LONG + "/done", "", "");
        farm.advance(4000);
        farm.finishAll();
        farm.freestyle("busy", "", "estimate: 60");
        farm.freestyle("release", "", "priority: 1");
        resize(390);
        open("fairlane/");
        photograph("phone");
        click("#fl-results th");
        photograph("results-phone");
        for (int width : List.of(620, 320, 390)) {
            resize(width);
            assertThat(browser.executeScript("""
                        return [...document.querySelectorAll('#main-panel :is(h1, h2, th, dt)')].flatMap(heading =>
                          [...heading.childNodes].filter(node => node.nodeType === Node.TEXT_NODE).flatMap(node =>
                            [...node.data.matchAll(/\\S+/g)].filter(word => {
                              const range = new Range();
                              range.setStart(node, word.index);
                              range.setEnd(node, word.index + word[0].length);
                              return range.getClientRects().length > 1;
                            }).map(word => word[0]))).join()""")).as("broken words").isEqualTo("");
        }

        browser.executeScript("scrollTo({top: 0, behavior: 'instant'})");
        type("#fl-search", "release");
        await(
                "the row near the box",
                () -> number("document.querySelector('.fl-task').getBoundingClientRect().bottom") < 500);
        photograph("search-phone");
    }

    @Test
    void shouldTellATeamsLeadWhatRunNextHasDone() throws Exception {
        farm.agents(1, 1, "");
        farm.freestyle("busy", "", "estimate: 60");
        farm.freestyle("web/" + LONG, "", "priority: 2");
        farm.freestyle("data/etl", "", "");
        farm.freestyle("web/docs", "", "priority: 5");
        jenkins.setSecurityRealm(farm.rule().createDummySecurityRealm());
        jenkins.setAuthorizationStrategy(new MockAuthorizationStrategy()
                .grant(Jenkins.READ, Item.READ)
                .everywhere()
                .toEveryone()
                .grant(RunNext.PERMISSION)
                .onFolders(farm.job(Folder.class, "web"))
                .toEveryone());
        open("fairlane/");

        click("#fl-queue tr:last-child .fl-run-next");
        awaitText("#notification-bar", "takes its team's next turn");
        awaitText("#fl-queue tr:last-child", "lowered from 2 by Run next");
        for (int width : List.of(1280, 390)) {
            resize(width);
            click("#fl-queue tr:last-child .fl-reason");
            photograph("run-next-" + width);
            assertFits(".fl-run-next, .fl-priority");
        }
    }

    @Test
    void shouldExplainOnTheDashboardThoseOfALongQueueThatStartSoonest() throws Exception {
        farm.agents(1, 1, "");
        farm.branches("wide", "part", 104, "estimate: 60");
        open("");
        awaitText("#buildQueue", "Position 50 of 103");
        String places = text("#buildQueue .fl-wait");
        assertThat(places).contains("Position 1 of", "Position 100 of").doesNotContain("Position 101 of");

        jenkins.setSecurityRealm(farm.rule().createDummySecurityRealm());
        jenkins.setAuthorizationStrategy(new MockAuthorizationStrategy()
                .grant(Jenkins.READ, Item.READ)
                .everywhere()
                .toEveryone());
        open("");
        awaitText("#buildQueue", "Position 50 of 103");
        assertThat(text("#buildQueue .fl-wait"))
                .as("in rows without their items' ids")
                .isEqualTo(places);
    }

    @Test
    void shouldDrawEachTeamsBarsInItsOwnColour() throws Exception {
        farm.agents(1, 2, "");
        for (String job : List.of("web/first", "ops/first", "web/second")) {
            farm.freestyle(job, "", "");
            farm.advance(120);
        }
        farm.finish("ops/first");
        farm.advance(180);
        open("fairlane/");
        click(".fl-chart .fl-legend");
        photograph("charts");

        assertFits(".fl-chart svg");
        assertThat(
                        number(
                                "new Set([...document.querySelectorAll('.fl-chart rect')].map(bar => getComputedStyle(bar).fill)).size"))
                .isEqualTo(2);
        assertThat(number("document.querySelector('.fl-chart svg').getBoundingClientRect().height"))
                .isGreaterThanOrEqualTo(100);
    }

    @Test
    void shouldExplainEachWaitOnTheDashboard() throws Exception {
        farm.agents(1, 1, "");
        farm.freestyle("busy", "", "estimate: 600");
        farm.freestyle("busy", "", "estimate: 600");
        farm.branches("wide", "part", 2, "estimate: 60");
        open("");

        awaitText("#buildQueue", "Position 2 of 2");
        photograph("dashboard");
        assertThat(text("#buildQueue .fl-wait"))
                .contains(
                        "Position 1 of 2. Expected to start in about 10 min, at "
                                + TimeSpans.clock(TestClock.START + 600),
                        "waits for an executor",
                        "already in progress");
        assertThat(browser.executeScript("return document.querySelector('#buildQueue .fl-wait').href"))
                .asString()
                .contains("/fairlane/?search=");
        farm.job(FreeStyleProject.class, "busy").getBuildersList().clear();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "stage('Test') { node { gate 'low' } } | Test success",
                "node { stage('Build') { echo 'built' }; stage('Test') { gate 'low' } } | Build success, Test not_built, Build success, Test success"
            })
    void shouldShowAPreemptedPipelineAsGreenInPipelineGraphView(String script, String stages) throws Exception {
        farm.policy("{preemption: priority, preemptAfterSeconds: 0}").agents(1, 1, "");
        WorkflowRun low = farm.pipeline("low", "withFairlane(priority: 5, preemptible: true) { " + script + " }");
        farm.block("high", "", "priority: 1");
        farm.finishAll();
        farm.rule().assertBuildStatusSuccess(farm.rule().waitForCompletion(low));

        open(low.getUrl() + "pipeline-overview/");
        awaitText("body", "GateStep");
        photograph("graph-view");
        assertThat(farm.rule()
                        .getJSON(low.getUrl() + "pipeline-overview/tree")
                        .getJSONObject()
                        .getJSONObject("data")
                        .getJSONArray("stages")
                        .toArray())
                .extracting(
                        stage -> ((JSONObject) stage).getString("name") + " " + ((JSONObject) stage).getString("state"))
                .containsExactly(stages.split(", "));
    }

    private void assertFocusInView() {
        assertThat(browser.executeScript("""
                        const box = document.activeElement.getBoundingClientRect();
                        return document.activeElement.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2))"""))
                .as("the focused button can be seen")
                .isEqualTo(true);
    }
}

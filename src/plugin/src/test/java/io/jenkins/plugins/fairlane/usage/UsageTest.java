package io.jenkins.plugins.fairlane.usage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import hudson.model.FreeStyleProject;
import io.jenkins.plugins.fairlane.recording.Recorder;
import io.jenkins.plugins.fairlane.report.usage.Grouping;
import io.jenkins.plugins.fairlane.report.usage.Totals;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.status.Activity;
import io.jenkins.plugins.fairlane.status.TeamHistory;
import io.jenkins.plugins.fairlane.testing.GateBuilder;
import io.jenkins.plugins.fairlane.testing.Stored;
import io.jenkins.plugins.fairlane.testing.TestClock;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.nio.file.Files;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.junit.jupiter.JenkinsSessionExtension;

class UsageTest {
    private static final int DAY = 24 * 3600;

    @RegisterExtension
    private final JenkinsSessionExtension sessions = new JenkinsSessionExtension();

    @Test
    void shouldSetOnePeriodBesideAnotherAfterTheRecordHasDroppedItAndKeepChartsOverARestart() throws Throwable {
        sessions.then(rule -> {
            TestFarm farm = new TestFarm(rule)
                    .policy("{resources: [{name: rig, total: 1}], teams: [{name: '=<b>a,b', jobs: 'web/**'}]}")
                    .agents(1, 1, "linux");
            runTwo(farm, 1800);
            farm.advance(10 * DAY);
            runTwo(farm, 900);
        });
        sessions.then(rule -> {
            TestFarm farm = TestFarm.afterRestart(rule);
            assertThat(Activity.get().summary(TestClock.now()).periods().stream()
                            .flatMap(period -> period.byTeam().values().stream())
                            .mapToDouble(TeamHistory.Tally::loadSeconds)
                            .sum())
                    .isEqualTo(1800);
            assertThat(Activity.get().summary(TestClock.now()).builds()).hasSize(2);
            assertThat(rule.jenkins.getRootDir().toPath().resolve("fairlane-record/2027-01-15.jsonl"))
                    .doesNotExist();

            String periods = "?from=2027-01-25&otherFrom=2027-01-01&otherTo=2027-01-15";
            JenkinsRule.WebClient browser = rule.createWebClient().withJavaScriptEnabled(false);
            assertThat(browser.goTo("fairlane/usage/csv" + periods, "text/csv")
                            .getWebResponse()
                            .getContentAsString()
                            .lines())
                    .contains(
                            "from,to,by,name,builds,meanTimeToResult,p95TimeToResult,tasks,meanWait,p95Wait,maxWait,unknownWaits,executorHours")
                    .anyMatch(
                            line -> line.matches("2027-01-01,2027-01-15,team,\"'=<b>a,b\",1,1800,[^,]*,1,0,0,0,0,0.5"))
                    .anyMatch(line ->
                            line.matches("2027-01-25,2027-01-25,resource,rig,1,1800,[^,]*,1,900,[^,]*,900,0,0.25"))
                    .anyMatch(line -> line.matches("2027-01-25,2027-01-25,label,linux,2,1350,.*"));
            assertThat(browser.goTo("fairlane/usage/" + periods)
                            .getElementById("fl-by-team")
                            .getTextContent())
                    .contains("=<b>a,b", "15m 00s30m 00s", "-50%");
            assertThat(browser.goTo("fairlane/usage/?from=2027-02-30")
                            .getElementById("fl-fault")
                            .getTextContent())
                    .contains("'2027-02-30'");
            assertThat(browser.goTo("fairlane/usage/?from=2027-02-01")
                            .getElementById("fl-fault")
                            .getTextContent())
                    .contains("ends before it begins");

            Files.writeString(
                    rule.jenkins.getRootDir().toPath().resolve("fairlane-record/totals/2027-01-15.json"), "{");
            assertThat(browser.goTo("fairlane/usage/" + periods).asNormalizedText())
                    .contains("cannot be read: [2027-01-15]");
            farm.advance(370.0 * DAY);
            runTwo(farm, 1);
            assertThat(browser.goTo("fairlane/usage/" + periods + "&to=2027-01-31")
                            .asNormalizedText())
                    .contains("No task ended");
        });
    }

    @Test
    void shouldOpenTheStoredTotalsAndCharts() throws Throwable {
        FileUtils.copyDirectory(Stored.latest("home").toFile(), sessions.getHome());
        // Nothing is added, and nothing dropped for its age.
        Files.writeString(
                sessions.getHome().toPath().resolve(FairlaneSettings.class.getName() + ".xml"),
                Stored.text("settings.xml").replaceFirst("<mode>\\w+", "<mode>off"));
        sessions.then(rule -> {
            double then = 1_798_582_700;
            TestClock.follow(() -> then);
            Totals web = Recorder.get()
                    .totals(Recorder.get().kept(), day -> fail("unreadable"))
                    .by(Grouping.TEAM)
                    .get("web");
            assertThat(List.of(web.builds(), web.tasks(), Math.round(web.waits().sum())))
                    .containsExactly(3L, 10L, 130L);
            assertThat(Activity.get().summary(then).builds()).hasSize(6);
            assertThat(Activity.get().summary(then).periods())
                    .anyMatch(period -> period.byTeam().containsKey("ops"));
        });
    }

    private static void runTwo(TestFarm farm, int seconds) throws Exception {
        farm.freestyleJob("web/app", "linux", "").getBuildersList().replace(new GateBuilder("web" + seconds));
        farm.job(FreeStyleProject.class, "web/app").scheduleBuild2(0);
        farm.settle();
        farm.block("data/etl" + seconds, "linux", "resources: [rig: 1]");
        for (String gate : List.of("web", "data/etl")) {
            farm.advance(seconds);
            farm.finish(gate + seconds);
        }
    }
}

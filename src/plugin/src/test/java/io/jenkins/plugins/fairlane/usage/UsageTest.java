package io.jenkins.plugins.fairlane.usage;

import static org.assertj.core.api.Assertions.assertThat;

import com.cloudbees.hudson.plugins.folder.Folder;
import hudson.model.FreeStyleProject;
import hudson.model.Item;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.engine.status.TeamFolder;
import io.jenkins.plugins.fairlane.recording.RecordedUsage;
import io.jenkins.plugins.fairlane.report.usage.LastDay;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.testing.GateBuilder;
import io.jenkins.plugins.fairlane.testing.Stored;
import io.jenkins.plugins.fairlane.testing.TestClock;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import jenkins.model.Jenkins;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.MockAuthorizationStrategy;
import org.jvnet.hudson.test.junit.jupiter.JenkinsSessionExtension;

class UsageTest {
    private static final int DAY = 24 * 3600;
    private static final String PERIODS = "?from=2027-01-25&otherFrom=2027-01-15&otherTo=2027-01-15";
    private static final String FIRST_DAY = "?from=2027-01-15&to=2027-01-15";

    @RegisterExtension
    private final JenkinsSessionExtension sessions = new JenkinsSessionExtension();

    @Test
    void shouldGiveTodaysTeamsPoolsAndNamesTheirPastAfterTheRecordHasDroppedIt() throws Throwable {
        sessions.then(rule -> {
            TestFarm farm = new TestFarm(rule)
                    .policy("{resources: [{name: rig, total: 1}], teams: [{name: '=<b>a,b', jobs: 'web/**'}]}")
                    .agents(1, 1, "linux");
            runTwo(farm, 1800);
            farm.advance(10 * DAY);
            runTwo(farm, 900);
            farm.job(Folder.class, "data").renameTo("lake");
        });
        sessions.then(rule -> {
            TestFarm farm = TestFarm.afterRestart(rule);
            farm.awaitRebuild();
            Path record = rule.jenkins.getRootDir().toPath().resolve("fairlane-record");
            assertThat(record.resolve("2027-01-15.jsonl")).doesNotExist();
            UsageClient client = UsageClient.of(rule);
            assertThat(client.get("usage/csv" + PERIODS).lines())
                    .contains(
                            "from,to,by,name,builds,meanTimeToResult,p95TimeToResult,tasks,meanWait,p95Wait,maxWait,unknownWaits,executorHours,cost,totalWait,unstartedTasks,pool,incomplete",
                            "2027-01-15,2027-01-15,team,\"'=<b>a,b\",1,1800,1800,1,0,0,0,0,0.5,,0,0,,",
                            "2027-01-25,2027-01-25,resource,rig,1,1800,1800,1,900,900,900,0,0.25,,900,0,,")
                    .anyMatch(line -> line.startsWith("2027-01-25,2027-01-25,label,linux,2,1350,"));
            assertThat(client.text(PERIODS, "fl-by-team")).contains("=<b>a,b", "15m 00s30m 00s", "-50%");
            assertThat(RecordedUsage.lastDay(FairlaneSettings.get().policy()).builds())
                    .as("the Fairlane page's, from the record")
                    .containsExactly(
                            new LastDay.Finished(new TeamFolder("=<b>a,b", null), 900),
                            new LastDay.Finished(new TeamFolder("lake", null), 1800));

            farm.policy("{teams: [{name: new, jobs: 'lake/etl*'}], pools: [{name: own, labels: a1, pricePerHour: 3}]}");
            farm.job(FreeStyleProject.class, "web/app").renameTo("shop");
            assertThat(client.csv(FIRST_DAY, "by", "name", "pool", "executorHours", "cost", "incomplete"))
                    .contains(
                            "team new  0.5 1.5",
                            "team_pool web own 0.5 1.5",
                            "job lake/etl1800  0.5 1.5",
                            "job web/shop  0.5 1.5");

            assertThat(client.csv("?from=2027-01-16", "by", "incomplete")).contains("farm off");
            assertThat(client.text("", "fl-by-team")).contains("0.25*").doesNotContainPattern("[-+]\\d+%");
            Files.writeString(record.resolve("totals/2027-01-15.json"), "{");
            assertThat(client.text(PERIODS, "fl-incomplete")).contains("2027-01-15: the totals cannot be read.");

            farm.advance(370.0 * DAY);
            farm.freestyle("later", "", "");
            farm.finishAll();
            assertThat(client.text(PERIODS + "&to=2027-01-31", "fl-subpage"))
                    .contains("No task ended", "nothing is known of that time");
        });
    }

    @Test
    void shouldOpenTheStoredTotalsOfEachVersion() throws Throwable {
        FileUtils.copyDirectory(Stored.latest("home").toFile(), sessions.getHome());
        FileUtils.copyDirectory(Stored.path("../v3/home").toFile(), sessions.getHome());
        // Its settings have a price, and the mode off, so nothing is added or dropped for its age.
        sessions.then(rule -> {
            TestClock.follow(() -> TestClock.START + 20 * DAY);
            UsageClient client = UsageClient.of(rule);
            String old = "?from=2026-12-29&to=2026-12-29";
            assertThat(client.csv(old, "by", "name", "builds", "tasks", "totalWait", "incomplete"))
                    .anyMatch(line -> line.matches("team web 3 10 129\\.\\d+ .*teams_only"));
            assertThat(client.csv(FIRST_DAY, "by", "name", "builds", "totalWait", "cost"))
                    .contains("team lake 1 1800 1", "resource rig 1 1800 1", "job web/app 1 0 1");
            assertThat(client.json(FIRST_DAY).at("/waitsByHour/0/label").asText())
                    .isEqualTo("linux");
            assertThat(client.csv("?from=2027-01-25&to=2027-01-25", "by", "name", "cost", "incomplete"))
                    .anyMatch(line -> line.matches("job web/app 0.5 discarded (off )?lost"))
                    .anyMatch(line -> line.matches("job lake/etl900 0.5 (off )?lost"));
            assertThat(client.text(PERIODS, "fl-incomplete")).contains("2027-01-25: the record has lost entries.");
            assertThat(client.json(PERIODS).at("/period/incomplete").findValuesAsText("cause"))
                    .contains("lost");
            assertThat(Problems.get().getMessages()).isEmpty();

            rule.jenkins.setSecurityRealm(rule.createDummySecurityRealm());
            rule.jenkins.setAuthorizationStrategy(new MockAuthorizationStrategy()
                    .grant(Jenkins.READ, Item.READ)
                    .everywhere()
                    .to("lead"));
            rule.jenkins.createProject(Folder.class, "web");
            assertThat(UsageClient.of(rule, "lead").json(old).get("rows"))
                    .as("a team's sum may hold jobs that its lead may not read")
                    .isEmpty();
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

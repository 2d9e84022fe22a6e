package io.jenkins.plugins.fairlane.recording;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.engine.history.SavedMemory;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import io.jenkins.plugins.fairlane.report.usage.Audience;
import io.jenkins.plugins.fairlane.report.usage.Grouping;
import io.jenkins.plugins.fairlane.report.usage.Totals;
import io.jenkins.plugins.fairlane.status.StatusUpdater;
import io.jenkins.plugins.fairlane.status.TimeSpans;
import io.jenkins.plugins.fairlane.testing.TestClock;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.time.LocalDate;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.junit.jupiter.JenkinsSessionExtension;

/** The farm's clock begins at 8:00 UTC on 15 January 2027. */
class ClockStepTest {
    private static final int HOUR = 3600;

    @RegisterExtension
    private final JenkinsSessionExtension sessions = new JenkinsSessionExtension();

    @Test
    void shouldGoByTheWallClockForHoursAndDaysAndByTheTimeThatHasPassedForTheRest() throws Throwable {
        sessions.then(rule -> {
            TestFarm farm = new TestFarm(rule)
                    .policy("bookings: [{labels: a1, hours: 'TZ=UTC * 10 * * *'}]")
                    .agents(1, 2, "");
            farm.block("web/running", "", "estimate: 600");
            farm.advance(100);
            String twoHoursOn = TimeSpans.clock(TestClock.now() + 2 * HOUR);

            farm.stepClock(2 * HOUR);
            farm.block("web/booked", "", "estimate: 600, maxWaitSeconds: 1000");
            assertThat(farm.why("web/booked")).contains("booked for maintenance");
            assertThat(TimeSpans.clock(TestClock.now())).isEqualTo(twoHoursOn);
            StatusUpdater.get().refresh();
            JsonNode api = new ObjectMapper()
                    .readTree(rule.createWebClient()
                            .goTo("fairlane/api/json", "application/json")
                            .getWebResponse()
                            .getContentAsString());
            assertThat(api.findValue("bookedUntil").asLong()).isEqualTo(millisAfterStart(3 * HOUR));
            assertThat(api.findValue("waitingSince").asLong()).isEqualTo(millisAfterStart(2 * HOUR + 100));

            farm.advance(50);
            farm.stepClock(-2 * HOUR);
            assertThat(farm.running()).containsOnlyKeys("web/running", "web/booked");

            farm.block("web/patient", "", "estimate: 600, maxWaitSeconds: 1000");
            farm.advance(50);
            farm.stepClock(24 * HOUR);
            assertThat(farm.report().snapshot().waiting()).hasSize(1);

            SchedulerClock clock = SchedulerClock.get();
            assertThat(clock.secondsBetween(millisAfterStart(10), millisAfterStart(24 * HOUR + 200)))
                    .as("between Jenkins' own stamps")
                    .isEqualTo(190);
        });
        sessions.then(rule -> {
            TestFarm farm = TestFarm.afterRestart(rule);
            farm.advance(100);
            farm.finish("web/running");
            assertThat(farm.running()).containsOnlyKeys("web/booked", "web/patient");
            farm.advance(100);
            farm.finishAll();

            assertThat(Scheduler.get().freeze().memory().get().jobs())
                    .flatExtracting(SavedMemory.Job::blocks)
                    .flatExtracting(SavedMemory.Block::latest)
                    .containsExactly(300f, 250f, 100f);
            LocalDate next = LocalDate.of(2027, 1, 16);
            assertThat(Days.today()).isEqualTo(next);
            Map<String, Totals> teams = RecordedUsage.of(new Days(next, next), Audience.ADMINISTRATOR)
                    .by(Grouping.TEAM);
            assertThat(teams.get("web").executorSeconds()).isEqualTo(650);
            assertThat(teams.get("web").waits().sum()).isEqualTo(200);
            assertThat(RecordedScenario.of(Days.ALL, 100, Set.of()).start().toEpochSecond())
                    .isEqualTo((long) TestClock.START + 24 * HOUR);
            assertThat(Problems.get().getMessages()).isEmpty();
        });
    }

    private static long millisAfterStart(int seconds) {
        return 1000 * ((long) TestClock.START + seconds);
    }
}

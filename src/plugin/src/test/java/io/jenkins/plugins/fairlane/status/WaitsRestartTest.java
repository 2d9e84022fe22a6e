package io.jenkins.plugins.fairlane.status;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Job;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.testing.TestClock;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.junit.jupiter.JenkinsSessionExtension;

class WaitsRestartTest {
    private static final String BUSY = "waits for an executor on an agent labelled linux";

    @RegisterExtension
    private final JenkinsSessionExtension sessions = new JenkinsSessionExtension();

    @Test
    void shouldTellTheWholeOfAWaitThatARestartInterrupts() throws Throwable {
        sessions.then(rule -> {
            TestFarm farm = new TestFarm(rule).agents(1, 1, "linux");
            farm.freestyle("ops/first", "linux", "");
            farm.block("data/busy", "linux", "priority: 1");
            farm.pipeline("web/stages", "stage('Build') { node('linux') { gate 'web/stages' } }");
            farm.freestyle("web/plain", "linux", "priority: 5");
            StatusUpdater.get().refresh();
            farm.advance(40);
            farm.finish("ops/first");
            StatusUpdater.get().refresh();
            farm.advance(20);
        });
        TestClock.passWhileDown(300);
        sessions.then(rule -> {
            TestFarm farm = TestFarm.afterRestart(rule);
            StatusUpdater.get().refresh();
            farm.advance(40);
            farm.finishAll();

            for (String job : List.of("web/stages", "web/plain")) {
                BuildWaits stored = BuildWaits.of(
                        rule.jenkins.getItemByFullName(job, Job.class).getLastBuild());
                assertThat(stored.waits()).as(job).singleElement().satisfies(wait -> {
                    assertThat(wait.reasons()).isEqualTo(Map.of(BUSY, 100.0, WaitWords.RESTART, 300.0));
                    assertThat(wait.teams()).isEqualTo(Map.of("ops", 40.0, "data", 60.0));
                    assertThat(wait.builds()).containsExactly("data/busy#1", "ops/first#1");
                });
            }
            assertThat(BuildWaits.of(rule.jenkins
                                    .getItemByFullName("data/busy", Job.class)
                                    .getLastBuild())
                            .waits())
                    .as("one that was running")
                    .singleElement()
                    .satisfies(wait -> assertThat(wait.reasons()).isEqualTo(Map.of(BUSY, 40.0)));
            assertThat(Problems.get().getMessages()).isEmpty();
        });
    }
}

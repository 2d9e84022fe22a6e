package io.jenkins.plugins.fairlane.lock;

import static io.jenkins.plugins.fairlane.lock.Lockables.locking;
import static io.jenkins.plugins.fairlane.lock.Lockables.onBoard;
import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.junit.jupiter.JenkinsSessionExtension;

class LocksRestartTest {
    @RegisterExtension
    private final JenkinsSessionExtension sessions = new JenkinsSessionExtension();

    @Test
    void shouldKeepTheOrderOfLocksAndTheTotalOfBoards() throws Throwable {
        sessions.then(rule -> {
            Lockables.addBoards(3);
            Lockables.reserve("arm-3");
            TestFarm farm = new TestFarm(rule).policy(Lockables.BOARDS).agents(1, 4, "");
            locking(farm, "holder", "normal", "'staging'");
            locking(farm, "nightly1", "low", "'staging'");
            locking(farm, "nightly2", "low", "'staging'");
            locking(farm, "release", "urgent", "'staging'");
            locking(farm, "newest", "background", "resource: 'staging', inversePrecedence: true");
            locking(farm, "outsider", "normal", "'arm-2'");
            onBoard(farm, "first", "");
            onBoard(farm, "second", "");
            onBoard(farm, "third", "");
        });
        sessions.then(rule -> {
            TestFarm farm = TestFarm.afterRestart(rule);
            assertThat(farm.running()).containsOnlyKeys("holder", "outsider", "first on arm-1");
            assertThat(farm.report().snapshot().running()).hasSize(1);
            assertThat(WaitingSteps.all())
                    .extracting(step -> step.task().job())
                    .containsExactly("newest", "release", "nightly1", "nightly2");

            Lockables.unreserve("arm-3");
            farm.periodicPass();
            farm.finish("outsider");
            assertThat(farm.running())
                    .containsOnlyKeys("holder", "first on arm-1", "second on arm-3", "third on arm-2");

            locking(farm, "hotfix", "urgent", "'staging'");
            farm.finishAll();
            assertThat(farm.started()).containsSubsequence("newest", "release", "hotfix", "nightly1", "nightly2");
            assertThat(Problems.get().getMessages()).isEmpty();
        });
    }
}

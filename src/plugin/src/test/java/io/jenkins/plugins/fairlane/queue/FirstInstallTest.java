package io.jenkins.plugins.fairlane.queue;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.ExtensionList;
import hudson.model.Queue;
import hudson.model.queue.QueueSorter;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.engine.policy.Mode;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.testing.Stored;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.nio.file.Files;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.TestExtension;
import org.jvnet.hudson.test.junit.jupiter.JenkinsSessionExtension;

/** Only a first install beside another scheduler begins by observing. */
class FirstInstallTest {
    @RegisterExtension
    private final JenkinsSessionExtension sessions = new JenkinsSessionExtension();

    @Test
    void shouldLeaveTheOrderToTheOtherSorterUntilAnAdministratorEnforces() throws Throwable {
        sessions.then(rule -> {
            TestFarm farm = new TestFarm(rule).agents(1, 1, "");
            for (String job : List.of("running", "nightly", "release")) {
                farm.freestyle(job, "", "");
            }
            farm.finishAll();

            assertThat(farm.started()).containsExactly("running", "release", "nightly");
            assertThat(ExtensionList.lookupSingleton(ObservingMonitor.class).isActivated())
                    .isTrue();
            assertThat(Problems.get().getMessages()).isEmpty();
        });
        sessions.then(rule -> {
            assertThat(FairlaneSettings.get().policy().mode()).isEqualTo(Mode.OBSERVE);
            FairlaneSettings.get().apply(Map.of());
            assertThat(ExtensionList.lookupSingleton(ObservingMonitor.class).isActivated())
                    .isFalse();
        });
        sessions.then(rule -> assertThat(FairlaneSettings.get().policy().mode()).isEqualTo(Mode.ENFORCE));
    }

    @Test
    void shouldGoOnEnforcingAfterAnUpgradeThatHasNoSettings() throws Throwable {
        Files.copy(Stored.path("history.json"), sessions.getHome().toPath().resolve(HistoryFile.NAME));

        sessions.then(rule -> assertThat(FairlaneSettings.get().policy().mode()).isEqualTo(Mode.ENFORCE));
    }

    @TestExtension
    public static final class LatestFirst extends QueueSorter {
        @Override
        public void sortBuildableItems(List<Queue.BuildableItem> items) {
            items.sort(Comparator.comparingLong(item -> -item.getId()));
        }
    }
}

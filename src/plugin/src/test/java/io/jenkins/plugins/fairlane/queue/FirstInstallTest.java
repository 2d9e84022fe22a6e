package io.jenkins.plugins.fairlane.queue;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.ExtensionList;
import hudson.model.Queue;
import hudson.model.queue.QueueSorter;
import io.jenkins.plugins.casc.ConfigurationAsCode;
import io.jenkins.plugins.casc.yaml.YamlSource;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.engine.policy.Mode;
import io.jenkins.plugins.fairlane.hooks.Overlaps.ObservingMonitor;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.testing.Forms;
import io.jenkins.plugins.fairlane.testing.Stored;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import org.htmlunit.html.HtmlPage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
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
            FairlaneSettings settings = FairlaneSettings.get();
            assertThat(settings.policy().mode()).isEqualTo(Mode.OBSERVE);
            HtmlPage page = rule.createWebClient().goTo("configure");
            assertThat(page.asNormalizedText()).contains("Not set (observe)");
            Forms.type(page, "agingSeconds", "30");
            rule.submit(page.getFormByName("config"));
            assertThat(settings.toMap()).containsOnlyKeys("agingSeconds");
            assertThat(settings.policy().mode()).as("after the form").isEqualTo(Mode.OBSERVE);
            load("{defaultPriority: 4}");
            assertThat(settings.policy().mode()).as("after JCasC").isEqualTo(Mode.OBSERVE);
            rule.jenkins.reload();
            settings.load();
            assertThat(settings.policy().mode()).as("after a reload").isEqualTo(Mode.OBSERVE);

            load("{mode: observe}");
            load("{}");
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

    @Test
    void shouldObserveThoughJcascSetsAPolicyDuringEachStart(@TempDir Path folder) throws Throwable {
        Path yaml = Files.writeString(folder.resolve("jenkins.yaml"), "unclassified: {fairlane: {defaultPriority: 4}}");
        System.setProperty(ConfigurationAsCode.CASC_JENKINS_CONFIG_PROPERTY, yaml.toString());
        try {
            for (int start = 0; start < 2; start++) {
                sessions.then(rule -> {
                    assertThat(FairlaneSettings.get().policy().defaultPriority())
                            .isEqualTo(4);
                    assertThat(FairlaneSettings.get().policy().mode()).isEqualTo(Mode.OBSERVE);
                });
            }
        } finally {
            System.clearProperty(ConfigurationAsCode.CASC_JENKINS_CONFIG_PROPERTY);
        }
    }

    private static void load(String policy) {
        ConfigurationAsCode.get()
                .configureWith(YamlSource.of(Stored.stream("unclassified: {fairlane: " + policy + "}")));
    }

    @TestExtension
    public static final class LatestFirst extends QueueSorter {
        @Override
        public void sortBuildableItems(List<Queue.BuildableItem> items) {
            items.sort(Comparator.comparingLong(item -> -item.getId()));
        }
    }
}

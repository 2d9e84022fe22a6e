package io.jenkins.plugins.fairlane.queue;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.ExtensionList;
import hudson.model.Descriptor;
import hudson.slaves.OfflineCause;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.engine.policy.Mode;
import io.jenkins.plugins.fairlane.hooks.Overlaps.ObservingMonitor;
import io.jenkins.plugins.fairlane.migration.RealSorter;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.testing.OwnPlugins;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.junit.jupiter.JenkinsSessionExtension;

/** A first install beside the real Priority Sorter, in which one pool is enforced. */
class PoolModesRestartTest {

    @RegisterExtension
    private final JenkinsSessionExtension sessions = new JenkinsSessionExtension();

    @Test
    @OwnPlugins
    void shouldEnforceInThatPoolAloneBeforeAndAfterARestart() throws Throwable {
        Path plugins = Files.createDirectories(sessions.getHome().toPath().resolve("plugins"));
        try (InputStream sorter = getClass().getResourceAsStream("/rivals/PrioritySorter.hpi")) {
            Files.copy(sorter, plugins.resolve("PrioritySorter.jpi"));
        }
        sessions.then(rule -> {
            RealSorter.set("Absolute", 5, 3, List.of(RealSorter.group(RealSorter.members("FolderBased", "sorted"), 1)));
            List.of("PriorityConfiguration", "PrioritySorterConfiguration").stream()
                    .map(name -> rule.jenkins.getDescriptor("jenkins.advancedqueue." + name))
                    .forEach(Descriptor::save);
            ObservingMonitor monitor = ExtensionList.lookupSingleton(ObservingMonitor.class);
            assertThat(monitor.isActivated()).isTrue();
            TestFarm farm = new TestFarm(rule).policy("pools: [{name: macs, labels: mac, mode: enforce, maxLoad: 4}]");
            assertThat(monitor.isActivated()).isFalse();
            farm.agent("mac", 2, "any");
            // Jenkins itself may give a running block's executor away before that has resumed, so none runs outside.
            farm.agent("linux", 1, "any").toComputer().setTemporaryOfflineCause(new OfflineCause.ByCLI("later"));
            farm.block("on-mac", "mac", "load: 4");
            for (String agent : List.of("mac", "linux")) {
                farm.block("urgent-" + agent, agent, "load: 4, priority: 'urgent'");
                farm.freestyle("sorted/" + agent, agent, "load: 4, priority: low");
            }
            farm.block("either", "any", "load: 4");
            assertThat(farm.running()).containsOnlyKeys("on-mac");
        });
        sessions.then(rule -> {
            TestFarm farm = TestFarm.afterRestart(rule);
            assertThat(FairlaneSettings.get().policy().mode()).isEqualTo(Mode.OBSERVE);
            assertThat(farm.running()).containsOnlyKeys("on-mac");

            farm.finish("on-mac");
            rule.jenkins.getComputer("linux").setTemporaryOfflineCause(null);
            farm.periodicPass();
            assertThat(farm.running()).isEqualTo(Map.of("urgent-mac", "mac", "sorted/linux", "linux"));
            farm.finish("urgent-mac");
            assertThat(farm.running()).isEqualTo(Map.of("either", "mac", "sorted/linux", "linux"));

            farm.finishAll();
            assertThat(farm.started()).hasSize(6).doesNotHaveDuplicates();
            assertThat(Problems.get().getMessages()).isEmpty();
        });
    }
}

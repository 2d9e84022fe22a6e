package io.jenkins.plugins.fairlane.page;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.cli.CLICommandInvoker;
import io.jenkins.plugins.casc.ConfigurationAsCode;
import io.jenkins.plugins.casc.yaml.YamlSource;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.testing.Stored;
import io.jenkins.plugins.fairlane.testing.TestClock;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.junit.jupiter.JenkinsSessionExtension;

class HoldsRestartTest {
    @RegisterExtension
    private final JenkinsSessionExtension sessions = new JenkinsSessionExtension();

    @Test
    void shouldKeepHoldsThroughAReloadAndARestartAndLetBuildsResume() throws Throwable {
        sessions.then(rule -> {
            TestFarm farm = new TestFarm(rule);
            // Jenkins starts by the real clock, before the test can give it its own.
            farm.stepClock(Math.rint(System.currentTimeMillis() / 1000.0 - TestClock.now()));
            farm.agent("linux", 4, "");
            farm.agent("mac", 2, "");
            farm.pipeline("web/app", "node('mac') { gate 'running' }; node('linux') { gate 'later' }");
            cli(rule, "fairlane-pause", "team", "web", "--until", "1d", "--reason", "loop");
            cli(rule, "fairlane-drain", "mac", "--until", "2d", "--reason", "Xcode");
            farm.freestyle("web/free", "linux", "");
            farm.pipelineJob("web/new", "gate 'new'").scheduleBuild2(0);
            farm.block("ios", "mac", "");

            ConfigurationAsCode.get()
                    .configureWith(YamlSource.of(Stored.stream("unclassified: {fairlane: {agingSeconds: 77}}")));
            farm.periodicPass();
            assertThat(FairlaneSettings.get().policy().agingSeconds()).isEqualTo(77);
            assertThat(farm.running()).containsOnlyKeys("running");
        });
        sessions.then(rule -> {
            TestFarm farm = TestFarm.afterRestart(rule);
            farm.finish("running");
            assertThat(farm.running()).isEmpty();
            assertThat(farm.why("web/app")).contains("has paused its team", "(loop)");
            assertThat(farm.why("ios")).contains("is draining agents", "(Xcode)");

            cli(rule, "fairlane-lift", "2");
            farm.settle();
            assertThat(farm.running()).containsOnlyKeys("ios");
            farm.advance(24 * 3600);
            assertThat(farm.running()).containsOnlyKeys("ios", "later", "web/free", "new");
            farm.abortAll();
            assertThat(Problems.get().getMessages()).isEmpty();
        });
    }

    private static void cli(JenkinsRule rule, String command, String... arguments) {
        CLICommandInvoker.Result result = new CLICommandInvoker(rule, command).invokeWithArgs(arguments);
        assertThat(result.returnCode()).as(result.stderr()).isZero();
    }
}

package io.jenkins.plugins.fairlane.queue;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.junit.jupiter.JenkinsSessionExtension;

class ModeOffTest {
    @RegisterExtension
    private final JenkinsSessionExtension sessions = new JenkinsSessionExtension();

    @Test
    void shouldStoreAndFollowNothing() throws Throwable {
        Path home = sessions.getHome().toPath();
        Files.writeString(
                home.resolve(FairlaneSettings.class.getName() + ".xml"),
                "<fairlane version='1'><mode>off</mode></fairlane>");
        sessions.then(rule -> {
            TestFarm farm = new TestFarm(rule).agents(1, 2, "");
            farm.freestyleJob("child", "", "");
            farm.pipeline("ended", "node { build 'child' }");
            farm.finishAll();
            farm.pipeline("running", "node { gate 'running' }");
            farm.freestyle("queued", "nowhere", "");
            Housekeeping.get().tidy();

            assertThat(Scheduler.get().report()).isNull();
            assertThat(Problems.get().getMessages()).isEmpty();
        });

        try (Stream<Path> files = Files.walk(home)) {
            assertThat(files.filter(Files::isRegularFile)
                            .map(home::relativize)
                            .map(Path::toString)
                            .filter(name -> !name.startsWith("plugins")))
                    .contains("queue.xml", "jobs/child/builds/1/build.xml")
                    .noneMatch(name -> name.startsWith("fairlane-"))
                    .filteredOn(name -> name.matches("queue\\.xml|jobs/.*\\.xml"))
                    .allSatisfy(name -> assertThat(home.resolve(name))
                            .content()
                            .doesNotContainPattern("<io\\.jenkins\\.plugins\\.fairlane\\.(?!testing)"));
        }
    }

    @Test
    void shouldKnowTheOptionsAndTheOrderOfWhatBeganWhileItWasOff() throws Throwable {
        sessions.then(rule -> {
            TestFarm farm = new TestFarm(rule).policy("mode: 'off'");
            farm.agent("a1", 2, "", 10);
            farm.block("heavy", "", "load: 8");
            farm.block("light", "", "");
            farm.freestyle("first", "", "load: 6");
            farm.block("second", "", "load: 6");
            farm.block("urgent", "", "load: 6, priority: 1");

            farm.policy("mode: enforce");
            farm.finish("light");
            assertThat(farm.running()).containsOnlyKeys("heavy");

            farm.finishAll();
            assertThat(farm.started()).endsWith("urgent", "first", "second");
            assertThat(Problems.get().getMessages()).isEmpty();
        });
    }
}

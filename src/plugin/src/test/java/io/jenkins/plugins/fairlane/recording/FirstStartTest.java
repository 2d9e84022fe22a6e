package io.jenkins.plugins.fairlane.recording;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.FreeStyleProject;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import io.jenkins.plugins.fairlane.report.usage.Audience;
import io.jenkins.plugins.fairlane.report.usage.Gap;
import io.jenkins.plugins.fairlane.report.usage.Grouping;
import io.jenkins.plugins.fairlane.report.usage.Totals;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.testing.Patience;
import io.jenkins.plugins.fairlane.testing.Stored;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.htmlunit.html.HtmlButton;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.junit.jupiter.JenkinsSessionExtension;

/** Three jobs each have builds of 400, 100 and 30 days ago, and three of today. One of b's today is damaged. */
class FirstStartTest {
    private static final List<Integer> AGES = List.of(400, 100, 30, 0, 0, 0);
    private static final Pattern STAMP = Pattern.compile("(?<=>)\\d{13}(?=<)");
    private static final Logger SCAN = Logger.getLogger(PastBuildScan.class.getName());

    @RegisterExtension
    private final JenkinsSessionExtension sessions = new JenkinsSessionExtension();

    @Test
    void shouldReadAWeekGoOnAfterARestartAndReadTheYearOnRequest() throws Throwable {
        Path home = sessions.getHome().toPath();
        Files.copy(
                Stored.path("../v3/rebuild.json"),
                Files.createDirectory(home.resolve(RecordFiles.FOLDER)).resolve("rebuild.json"));
        sessions.then(rule -> {
            Patience.await("the stored scan", Rebuild.get()::isFinished);
            assertThat(Rebuild.get().summary()).endsWith("Builds read: 12. Skipped as unreadable: 1.");

            FairlaneSettings.get().apply(Map.of("mode", "off"));
            buildAll(rule);
        });
        FileUtils.deleteDirectory(home.resolve(RecordFiles.FOLDER).toFile());
        ageBuilds();
        Files.writeString(buildFile("b", 5), "<build");

        sessions.then(rule -> {
            Handler stop = new StopsAtTheDamagedBuild();
            SCAN.addHandler(stop);
            try {
                FairlaneSettings.get().apply(Map.of());
                Patience.await(
                        "the scan to stop",
                        () -> Rebuild.get().summary() != null && Rebuild.get().progress() == null);
            } finally {
                SCAN.removeHandler(stop);
            }
            assertThat(Rebuild.get().summary())
                    .endsWith("has not come to its end. Builds read: 4. Skipped as unreadable: 1.");
        });
        // Reading it again would show.
        Files.writeString(buildFile("b", 6), "<build");

        sessions.then(rule -> {
            FairlaneSettings.get().apply(Map.of());
            Patience.await("the week", Rebuild.get()::isFinished);
            assertThat(Rebuild.get().summary()).endsWith("Builds read: 8. Skipped as unreadable: 1.");
            assertThat(tasks()).isEqualTo(8);
            assertThat(causes()).contains(Gap.Cause.UNREAD);
            assertThat(Scheduler.get().freeze().memory().get().jobs())
                    .as("durations, which older builds give too")
                    .extracting(job -> job.name() + job.blocks().get(0).latest().size())
                    .containsExactlyInAnyOrder("a6", "b4", "c6");

            JenkinsRule.WebClient browser = rule.createWebClient();
            assertThat(browser.goTo("fairlane/usage/?from=" + Days.today()).getElementById("fl-unread"))
                    .isNull();
            browser.goTo("fairlane/usage/")
                    .<HtmlButton>querySelector("#fl-unread button")
                    .click();
            Patience.await("the year", Rebuild.get()::isFinished);
            assertThat(Rebuild.get().summary()).endsWith("Builds read: 14. Skipped as unreadable: 1.");
            assertThat(tasks()).isEqualTo(14);
            assertThat(causes()).containsOnly(Gap.Cause.UNKNOWN, Gap.Cause.DISCARDED, Gap.Cause.OFF);
            assertThat(browser.goTo("fairlane/usage/").getElementById("fl-unread"))
                    .isNull();
            assertThat(Problems.get().getMessages()).isEmpty();
        });

        crashWhileWriting(home);
        sessions.then(rule -> {
            Patience.await("the scan that crashed while it wrote", Rebuild.get()::isFinished);
            assertThat(tasks()).as("each that can still be read, once").isEqualTo(13);
        });
    }

    private static void buildAll(JenkinsRule rule) throws Exception {
        for (String name : List.of("a", "b", "c")) {
            FreeStyleProject job = rule.createFreeStyleProject(name);
            for (int build = 0; build < AGES.size(); build++) {
                rule.buildAndAssertSuccess(job);
            }
        }
        rule.waitUntilNoActivity();
    }

    private void ageBuilds() throws IOException {
        for (String job : List.of("a", "b", "c")) {
            for (int number = 1; number <= AGES.size(); number++) {
                long age = Duration.ofDays(AGES.get(number - 1)).toMillis();
                Path file = buildFile(job, number);
                Files.writeString(
                        file,
                        STAMP.matcher(Files.readString(file))
                                .replaceAll(stamp -> String.valueOf(Long.parseLong(stamp.group()) - age)));
            }
        }
    }

    private static void crashWhileWriting(Path home) throws IOException {
        Path state = home.resolve(RecordFiles.FOLDER).resolve("rebuild.json");
        Files.writeString(
                state,
                Files.readString(state)
                        .replace(
                                "\"scan\":null",
                                "\"scan\":{\"from\":%d,\"reached\":{\"a\":0},\"writing\":true}".formatted((long)
                                        Days.startOf(LocalDate.now().minusDays(200)))));
    }

    private Path buildFile(String job, int number) {
        return sessions.getHome().toPath().resolve("jobs/" + job + "/builds/" + number + "/build.xml");
    }

    private static Stream<Gap.Cause> causes() throws IOException {
        return RecordedUsage.of(Days.ALL, Audience.ADMINISTRATOR).gaps().stream()
                .map(Gap::cause);
    }

    private static long tasks() throws IOException {
        return RecordedUsage.of(Days.ALL, Audience.ADMINISTRATOR).by(Grouping.TEAM).values().stream()
                .mapToLong(Totals::tasks)
                .sum();
    }

    private static final class StopsAtTheDamagedBuild extends Handler {
        @Override
        public void publish(LogRecord skipping) {
            Hook.EVENT.run(() -> FairlaneSettings.get().apply(Map.of("mode", "off")));
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    }
}

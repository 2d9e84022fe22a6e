package io.jenkins.plugins.fairlane.recording;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.FreeStyleProject;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.queue.Housekeeping;
import io.jenkins.plugins.fairlane.status.ChartsFile;
import io.jenkins.plugins.fairlane.testing.Patience;
import io.jenkins.plugins.fairlane.testing.Stored;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.junit.jupiter.JenkinsSessionExtension;

class DamagedFilesTest {
    private static final String TOTALS = "fairlane-record/totals/2027-01-10.json";
    private static final List<String> FILES = List.of(
            "fairlane-history.json",
            "fairlane-charts.json",
            "fairlane-clock.json",
            "fairlane-renames.xml",
            "fairlane-record/rebuild.json",
            TOTALS);

    @RegisterExtension
    private final JenkinsSessionExtension sessions = new JenkinsSessionExtension();

    @Test
    void shouldNameEachFileOnceSetDamagedOnesAsideAndCountNoFallback() throws Throwable {
        Path home = sessions.getHome().toPath();
        String cutShort = "{\"version\":1,\"unt";
        for (String name : FILES) {
            FileUtils.write(home.resolve(name).toFile(), cutShort, StandardCharsets.UTF_8);
        }
        Path rebuilt = Files.createDirectories(home.resolve("fairlane-record/rebuilt/totals"))
                .resolve("2026-12-29.json");
        Files.copy(Stored.latest("home/fairlane-record/totals/2026-12-29.json"), rebuilt);
        sessions.then(rule -> {
            TestFarm farm = new TestFarm(rule).agents(1, 1, "");
            farm.awaitRebuild();
            useEveryFile(farm);

            assertNamedOnce(FILES);
            assertThat(Problems.get().getMessages()).allMatch(message -> message.contains("set aside"));
            for (String name : FILES) {
                File file = home.resolve(name).toFile();
                assertThat(file.getParentFile()
                                .listFiles((in, other) -> other.startsWith(file.getName() + ".damaged-")))
                        .singleElement()
                        .satisfies(aside -> assertThat(aside).hasContent(cutShort));
            }
            assertThat(rebuilt).as("totals of builds that may be gone").exists();
        });
        sessions.then(rule -> {
            TestFarm farm = TestFarm.afterRestart(rule);
            farm.awaitRebuild();
            useEveryFile(farm);
            assertNamedOnce(List.of());

            // Not even root can write a file where a folder is.
            List<String> unwritable = List.of(
                    "fairlane-history.json",
                    "fairlane-charts.json",
                    "fairlane-clock.json",
                    "fairlane-renames.xml",
                    "fairlane-record/2027-01-15.jsonl");
            for (String name : unwritable) {
                FileUtils.deleteQuietly(home.resolve(name).toFile());
                Files.createDirectories(home.resolve(name).resolve("in the way"));
            }
            useEveryFile(farm);
            Patience.await("the renames", () -> Problems.get().getMessages().size() >= unwritable.size());
            List<String> first = Problems.get().getMessages();
            useEveryFile(farm);

            assertNamedOnce(unwritable);
            assertThat(Problems.get().getMessages()).isEqualTo(first);
        });
    }

    private static void useEveryFile(TestFarm farm) throws Exception {
        String job = "job" + farm.started().size();
        farm.policy("preemption: priority").freestyle(job, "", "");
        farm.finish(job);
        farm.job(FreeStyleProject.class, job).renameTo(job + "-renamed");
        farm.stepClock(60);
        SchedulerClock.saveBeforeShutdown();
        Housekeeping.saveBeforeShutdown();
        ChartsFile.save();
        List<LocalDate> lost = new ArrayList<>();
        Recorder.get().totals(Days.ALL, lost::add);
        assertThat(lost).containsExactly(LocalDate.of(2027, 1, 10));
    }

    private static void assertNamedOnce(List<String> files) {
        List<String> messages = Problems.get().getMessages();
        assertThat(messages).hasSameSizeAs(files);
        files.forEach(file -> assertThat(messages)
                .filteredOn(message -> message.contains(file))
                .hasSize(1));
        assertThat(Problems.get().fallbacks()).isZero();
    }
}

package io.jenkins.plugins.fairlane.recording;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.FreeStyleProject;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.queue.Housekeeping;
import io.jenkins.plugins.fairlane.report.usage.Audience;
import io.jenkins.plugins.fairlane.report.usage.Gap;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.testing.Patience;
import io.jenkins.plugins.fairlane.testing.Stored;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.jvnet.hudson.test.junit.jupiter.JenkinsSessionExtension;

/** Every kind of file gets the same answers: it is named once, Jenkins goes on, and nothing in it is lost. */
class DamagedFilesTest {
    private static final String RECORD = "fairlane-record/2027-01-15.jsonl";
    private static final String RENAMES = "fairlane-renames.xml";
    private static final String TOTALS = "fairlane-record/totals/2027-01-10.json";
    private static final List<String> FILES = List.of(
            "fairlane-history.json",
            "fairlane-record/moves.json",
            "fairlane-record/gaps.json",
            "fairlane-clock.json",
            RENAMES,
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
        byte[] halfALetter = {'{', '"', (byte) 0xc3};
        Files.write(home.resolve(RECORD), halfALetter);
        Path rebuilt = Files.createDirectories(home.resolve("fairlane-record/rebuilt/totals"))
                .resolve("2026-12-29.json");
        Files.copy(Stored.latest("home/fairlane-record/totals/2026-12-29.json"), rebuilt);
        sessions.then(rule -> {
            TestFarm farm = new TestFarm(rule).agents(1, 1, "");
            farm.awaitRebuild();
            useEveryFile(farm);

            assertNamedOnce(Stream.concat(FILES.stream(), Stream.of(RECORD)).toList());
            assertThat(Problems.get().getMessages())
                    .allMatch(message -> message.contains("is damaged"))
                    .allMatch(message -> message.contains(RECORD) || message.contains("set aside"));
            assertRecordKept(halfALetter);
            for (String name : FILES) {
                File file = home.resolve(name).toFile();
                assertThat(file.getParentFile()
                                .listFiles((in, other) -> other.startsWith(file.getName() + ".damaged-")))
                        .singleElement()
                        .satisfies(aside -> assertThat(aside).hasContent(cutShort));
            }
            assertThat(rebuilt).as("totals of builds that may be gone").exists();
            assertSettingsKept("<fairlane version='1'><mo", "is damaged");
        });
        sessions.then(rule -> {
            TestFarm farm = TestFarm.afterRestart(rule);
            farm.awaitRebuild();
            useEveryFile(farm);
            assertNamedOnce(List.of(RECORD));
            Problems.get().doClear();

            // Not even root can write a file where a folder is.
            List<String> unwritable = List.of(
                    "fairlane-history.json", "fairlane-record/moves.json", "fairlane-clock.json", RENAMES, RECORD);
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

    @Test
    void shouldNameEachFileOfANewerVersionOnceAndNotOverwriteIt() throws Throwable {
        Path home = sessions.getHome().toPath();
        String newer = "{\"version\":99,\"unknown\":true}";
        // The renames name no version.
        List<String> whole =
                FILES.stream().filter(name -> !RENAMES.equals(name)).toList();
        List<String> all = Stream.concat(whole.stream(), Stream.of(RECORD)).toList();
        for (String name : all) {
            FileUtils.write(home.resolve(name).toFile(), newer, StandardCharsets.UTF_8);
        }
        sessions.then(rule -> {
            TestFarm farm = new TestFarm(rule).agents(1, 1, "");
            farm.awaitRebuild();
            useEveryFile(farm);

            assertNamedOnce(all);
            assertThat(Problems.get().getMessages())
                    .allSatisfy(message -> assertThat(message).contains("newer version", "left alone"));
            assertRecordKept(newer.getBytes(StandardCharsets.UTF_8));
            assertSettingsKept("<fairlane version='99'/>", "newer version");
        });
        assertThat(whole).allSatisfy(name -> assertThat(home.resolve(name)).hasContent(newer));
    }

    /** The line stays, and costs no other. */
    private void assertRecordKept(byte[] line) throws IOException {
        assertThat(Files.readAllBytes(sessions.getHome().toPath().resolve(RECORD)))
                .startsWith(line);
        List<RecordLine> entries = new ArrayList<>();
        Recorder.get().read(entries::add);
        assertThat(entries).anyMatch(entry -> entry.agent() != null).anyMatch(entry -> entry.run() != null);
    }

    /** They stay in their place until an administrator applies others. */
    private void assertSettingsKept(String text, String fault) throws IOException {
        FairlaneSettings settings = FairlaneSettings.get();
        Map<String, Object> earlier = settings.toMap();
        File file = new File(sessions.getHome(), settings.getId() + ".xml");
        Files.writeString(file.toPath(), text);
        settings.load();
        settings.save();
        assertThat(settings.storedFault()).contains(fault);
        assertThat(file).hasContent(text);

        settings.apply(earlier);
        assertThat(sessions.getHome().listFiles((in, other) -> other.startsWith(file.getName() + ".unusable-")))
                .singleElement()
                .satisfies(aside -> assertThat(aside).hasContent(text));
    }

    private static void useEveryFile(TestFarm farm) throws Exception {
        String job = "job" + farm.started().size();
        farm.policy("preemption: priority").freestyle(job, "", "");
        farm.finish(job);
        farm.job(FreeStyleProject.class, job).renameTo(job + "-renamed");
        farm.stepClock(60);
        SchedulerClock.saveBeforeShutdown();
        Housekeeping.saveBeforeShutdown();
        assertThat(RecordedUsage.of(Days.ALL, Audience.ADMINISTRATOR).gaps())
                .filteredOn(gap -> gap.cause() == Gap.Cause.DAMAGED || gap.cause() == Gap.Cause.LOST)
                .extracting(gap -> gap.cause() + " " + gap.from())
                .containsExactlyInAnyOrder("DAMAGED 2027-01-10", "LOST 2027-01-15");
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

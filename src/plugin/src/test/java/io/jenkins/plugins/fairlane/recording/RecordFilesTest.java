package io.jenkins.plugins.fairlane.recording;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.engine.snapshot.Machine;
import io.jenkins.plugins.fairlane.report.record.RecordedAgent;
import io.jenkins.plugins.fairlane.report.record.RecordedRun;
import io.jenkins.plugins.fairlane.testing.Stored;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordFilesTest {
    private final List<LocalDate> lost = new ArrayList<>();

    private static final LocalDate DAY = LocalDate.of(2027, 1, 15);

    @TempDir
    private Path home;

    @Test
    void shouldOpenWhatWasReleasedAndAppendToIt() throws Exception {
        RecordFiles files = recordOf(Stored.path("record.jsonl"));

        files.append(DAY, List.of(agent("später")));

        List<RecordLine> entries = read(files, DAY);
        assertThat(entries).hasSize(3);
        assertThat(lost).isEmpty();
        assertThat(entries.get(0).agent().labels()).containsExactly("linux");
        assertThat(entries.get(1).run().options()).isEqualTo(Map.of("load", 5, "placement", "wide"));
        assertThat(entries.get(2).agent().name()).isEqualTo("später");
    }

    @Test
    void shouldOpenAgentsResourcesAndClouds() throws Exception {
        List<RecordLine> entries = open(Stored.latest("record.jsonl"));

        assertThat(entries.get(0).agent().resources()).isEqualTo("test-rig: 2");
        assertThat(entries.get(1).cloud().maxAgents()).isEqualTo(20);
    }

    @Test
    void shouldOpenARunsDetails() throws Exception {
        List<RecordLine> entries =
                read(new RecordFiles(Stored.latest("home/fairlane-record"), 7, lost::add), LocalDate.of(2026, 12, 29));

        assertThat(entries.get(1).run().details().paused()).isEqualTo(5.009);
    }

    @Test
    void shouldOpenTheWaitOfATaskThatNeverStarted() throws Exception {
        RecordedRun run = open(Stored.path("../v3/never-started.jsonl")).get(0).run();

        assertThat(run.neverStarted()).isTrue();
        assertThat(run.waited()).isEqualTo(330);
        assertThat(run.details().throttleCategories()).containsExactly("MATLAB");
    }

    @Test
    void shouldOpenARevisionAndTheDigestsOfParameters() throws Exception {
        RecordedRun run = open(Stored.path("../v3/pushed.jsonl")).get(0).run();

        assertThat(run.details().revision()).isEqualTo("2");
        assertThat(run.details().values()).containsOnlyKeys("TARGET");
    }

    @Test
    void shouldOpenSizesAndKillsAndWriteThemAsTheyWere() throws Exception {
        Path sample = Stored.path("../v4/measured.jsonl");
        List<RecordLine> entries = open(sample);
        RecordedRun run = entries.get(1).run();

        assertThat(entries.get(0).agent().size()).isEqualTo(new Size(8, 12000));
        assertThat(entries.get(0).agent().machine()).isEqualTo(new Machine("3f9a1c0e", new Size(8, 15872)));
        assertThat(run.outcome()).isEqualTo(Outcome.KILLED);
        assertThat(run.details().used()).isEqualTo(new Size(1.75, 3900));
        assertThat(run.details().requests()).isEqualTo(new Size(2.1, 4352));
        new RecordFiles(home.resolve("again"), 7, lost::add).append(DAY, entries);
        assertThat(home.resolve("again/" + DAY + ".jsonl")).hasSameTextualContentAs(sample);
    }

    @Test
    void shouldKeepAWeek() throws IOException {
        RecordFiles files = new RecordFiles(home.resolve(RecordFiles.FOLDER), 7, lost::add);
        for (int day = 0; day < 10; day++) {
            files.append(DAY.plusDays(day), List.of(agent("day" + day)));
        }

        assertThat(home.resolve(RecordFiles.FOLDER).toFile().list()).hasSize(8);
        assertThat(read(files, DAY.plusDays(9)))
                .first()
                .extracting(entry -> entry.agent().name())
                .isEqualTo("day2");
    }

    private RecordFiles recordOf(Path sample) throws IOException {
        Path folder = Files.createDirectory(home.resolve(RecordFiles.FOLDER));
        Files.copy(sample, folder.resolve(DAY + ".jsonl"));
        return new RecordFiles(folder, 7, lost::add);
    }

    private List<RecordLine> open(Path sample) throws IOException {
        return read(recordOf(sample), DAY);
    }

    private static RecordLine agent(String name) {
        return RecordLine.of(new RecordedAgent(0, name, List.of(), 1, null, null, false, true, null, null));
    }

    private static List<RecordLine> read(RecordFiles files, LocalDate today) throws IOException {
        List<RecordLine> entries = new ArrayList<>();
        files.read(files.kept(today), entries::add);
        return entries;
    }
}

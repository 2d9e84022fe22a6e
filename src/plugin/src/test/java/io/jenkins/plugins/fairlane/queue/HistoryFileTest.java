package io.jenkins.plugins.fairlane.queue;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.history.SavedMemory;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.testing.Stored;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.junit.jupiter.WithJenkins;

@WithJenkins
class HistoryFileTest {
    @Test
    void shouldOpenWhatWasReleasedAndLoseNoFileThatItCannotUse(JenkinsRule rule, @TempDir Path folder)
            throws Exception {
        String released = Stored.text("history.json");

        Path home = homeWith(folder, released);
        HistoryFile file = new HistoryFile(home);
        SavedMemory memory = file.load().save();
        file.save(memory);
        assertThat(new ObjectMapper().readTree(home.resolve(HistoryFile.NAME).toFile()))
                .as("as it is stored again")
                .isEqualTo(new ObjectMapper()
                        .readTree(released.replace("\"stops\"", "\"nesting\": {}, \"sizes\": {}, \"stops\"")));
        assertThat(memory.jobs()).extracting(SavedMemory.Job::name).containsExactly("web/app", "data/etl");
        assertThat(memory.agents().get("linux-1").useByTeam()).containsEntry("web", 1200.5);
        assertThat(memory.backfill().get("web/app#8/5").overtakes()).isEqualTo(3);
        assertThat(memory.nominations().get("ops/fix@44").victims())
                .containsExactlyElementsOf(memory.evictions().keySet());
        assertThat(new HistoryFile(home).load().save()).isEqualTo(memory);
        assertThat(new HistoryFile(folder).load().save().jobs())
                .as("a missing file")
                .isEmpty();
        assertThat(Problems.get().getMessages()).isEmpty();

        assertNestingOpens(folder);
        assertSizesOpen(folder);

        List<String> damaged = List.of(
                "",
                "\0\0\0\0\0\0\0\0",
                "[]",
                "{\"version\": 1}",
                released.substring(0, released.length() / 2),
                released + "}",
                released.replace("\"block\": 1", "\"block\": 99"),
                released.replace("\"overtakes\": 3", "\"overtakes\": \"many\""));
        for (String text : damaged) {
            Problems.get().doClear();
            home = homeWith(folder, text);
            file = new HistoryFile(home);
            assertThat(file.load().save().jobs()).isEmpty();
            file.save(memory);

            assertThat(contents(home)).hasSize(2).contains(text);
            assertThat(Problems.get().getMessages()).singleElement().asString().contains("set aside");
        }

        Problems.get().doClear();
        String newer = released.replace("\"version\": 1", "\"version\": 2");
        home = homeWith(folder, newer);
        file = new HistoryFile(home);
        file.save(file.load().save());
        assertThat(contents(home)).containsExactly(newer);
        assertThat(Problems.get().getMessages()).singleElement().asString().contains("newer version", "left alone");
    }

    private static void assertNestingOpens(Path folder) throws IOException {
        String sample = Stored.text("../v3/history.json");
        Path home = homeWith(folder, sample);
        HistoryFile file = new HistoryFile(home);

        Memory memory = file.load();
        file.save(memory.save());

        assertThat(memory.jobs().nesting().labels()).containsExactly("mac");
        assertThat(new ObjectMapper().readTree(home.resolve(HistoryFile.NAME).toFile()))
                .isEqualTo(new ObjectMapper().readTree(sample.replace("\"stops\"", "\"sizes\": {}, \"stops\"")));
    }

    private static void assertSizesOpen(Path folder) throws IOException {
        String sample = Stored.text("../v4/history.json");
        Path home = homeWith(folder, sample);
        HistoryFile file = new HistoryFile(home);

        SavedMemory memory = file.load().save();
        file.save(memory);

        assertThat(memory.sizes().get("acme/app/main").get(0).latest())
                .containsExactly(new Size(1.5, 812), new Size(2.25, 790));
        assertThat(new ObjectMapper().readTree(home.resolve(HistoryFile.NAME).toFile()))
                .isEqualTo(new ObjectMapper().readTree(sample));
    }

    private static Path homeWith(Path folder, String history) throws IOException {
        Path home = Files.createTempDirectory(folder, "home");
        Files.writeString(home.resolve(HistoryFile.NAME), history);
        return home;
    }

    private static List<String> contents(Path home) throws IOException {
        List<String> texts = new ArrayList<>();
        for (File file : home.toFile().listFiles()) {
            texts.add(Files.readString(file.toPath()));
        }
        return texts;
    }
}

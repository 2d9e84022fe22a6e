package io.jenkins.plugins.fairlane.page;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.hold.HoldStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class HoldsFileTest extends SecuredFarm {
    private static final Path SAMPLE = Path.of("src/test/resources/stored/v4/fairlane-holds.json");

    @Test
    void shouldOpenWhatWasStored() throws Exception {
        Files.copy(SAMPLE, file());
        HoldStore.load();
        farm.agents(1, 1, "mac-1").freestyle("elsewhere/app", "", "");

        assertThat(farm.why("elsewhere/app")).contains("ann has paused its team until 2027-01-15 11:00 Europe/Berlin");
        assertThat(cli("admin", "holds", "--all").stdout())
                .contains("6\tDrain of mac-1, mac-2\tlifted by bob", "nothing has this name now");
        assertThat(place("agents", "a1", "1h")).contains("\"id\":8", "\"saved\":true");
    }

    @Test
    void shouldSetADamagedFileAsideButLeaveANewerOneAlone() throws Exception {
        farm.freestyleJob("web/app", "", "");
        String sound = Files.readString(SAMPLE);
        for (String damaged : List.of(
                "", sound.substring(0, 300), sound.replace("\"Xcode\"", "null"), sound.replace("07:30Z", "soon"))) {
            Files.writeString(file(), damaged);
            HoldStore.load();
            assertThat(HoldStore.get().all()).isEmpty();
            assertThat(file()).doesNotExist();
            assertThat(clearMonitor()).contains("fairlane-holds.json is damaged", "set aside", "not in force");
        }

        String newer = sound.replace("\"version\":1", "\"version\":2");
        Files.writeString(file(), newer);
        HoldStore.load();
        assertThat(place("team", "web", "1h")).contains("\"saved\":false");
        assertThat(file()).hasContent(newer);
        assertThat(clearMonitor()).contains("newer version", "Nothing is saved to it");

        Files.writeString(file(), sound.replace("\"lastId\":7,", ""));
        HoldStore.load();
        assertThat(place("team", "web", "1h")).as("no id twice").contains("\"id\":7", "\"saved\":true");
    }

    @Test
    void shouldHoldAndWarnWhenItCannotSave() throws Exception {
        farm.agents(1, 1, "").freestyleJob("web/app", "", "");
        Path inTheWay = Files.createDirectories(file().resolve("folder"));

        assertThat(cli("admin", "pause", "team", "web", "--until", "1h", "--reason", "unsaved")
                        .stderr())
                .contains(Holds.UNSAVED);
        farm.freestyle("web/app", "", "");
        assertThat(farm.why("web/app")).contains("has paused its team");
        assertThat(admin.readsAt("fairlane/holds/", "#fl-unsaved")).containsExactly(Holds.UNSAVED);
        assertThat(clearMonitor()).contains("could not save fairlane-holds.json");

        Files.delete(inTheWay);
        Files.delete(file());
        assertThat(place("agents", "a1", "1h")).contains("\"saved\":true");
        assertThat(file()).content().contains("unsaved", "a1");
        assertThat(admin.readsAt("fairlane/holds/", "#fl-unsaved")).isEmpty();
    }

    private Path file() {
        return jenkins.getRootDir().toPath().resolve("fairlane-holds.json");
    }
}

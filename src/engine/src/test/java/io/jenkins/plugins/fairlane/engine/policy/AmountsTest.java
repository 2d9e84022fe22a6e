package io.jenkins.plugins.fairlane.engine.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.fairlane.engine.Tasks;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AmountsTest {
    @Test
    void shouldReadEveryWayOfWritingThemAlike() {
        for (Object written : List.of(
                "matlab: 1, emulator: 2",
                "MATLAB=1; Emulator = 2",
                "[matlab: 1, 'emulator': 2]",
                "matlab\nemulator 2,",
                "emulator:2.0,matlab",
                Map.of("matlab", 1, "emulator", "2", "rig", ""),
                List.of("matlab", Map.of("emulator", 2)))) {
            assertThat(Options.parse(Map.of("resources", written)).resources())
                    .as("%s", written)
                    .hasToString("emulator: 2, matlab: 1");
        }
        assertThat(Options.parse(Map.of("resources", Map.of()))).isSameAs(Options.NONE);
    }

    @Test
    void shouldRefuseWhatIsAmbiguous() {
        for (Object written : List.of(
                "matlab emulator",
                "matlab: 1, Matlab: 2",
                "matlab: -1",
                "matlab: 1.5",
                "matlab:",
                "<b>",
                "x".repeat(65),
                Map.of("a", List.of(1)))) {
            assertThatThrownBy(() -> Options.parse(Map.of("resources", written)))
                    .as("%s", written)
                    .hasMessageContaining("resources must be names with whole numbers");
        }
    }

    @Test
    void shouldTakeEachResourceFromTheNearestPlace() {
        Policy policy = PolicyReader.read(Map.of(
                "resources",
                        Stream.of("matlab", "rig", "emulator")
                                .map(name -> Map.of("name", name, "total", 5))
                                .toList(),
                "rules",
                        List.of(
                                Map.of("jobs", "**", "resources", "matlab: 2, rig"),
                                Map.of("jobs", "**", "resources", "matlab: 4, emulator"))));

        assertThat(new Tasks(policy)
                        .next("job", "", "", null, Map.of("resources", "rig: 0, emulator: 3"))
                        .resources())
                .hasToString("emulator: 3, matlab: 2");
    }
}

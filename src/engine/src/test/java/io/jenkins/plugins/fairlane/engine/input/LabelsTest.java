package io.jenkins.plugins.fairlane.engine.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.fairlane.engine.scenario.ScenarioReader;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LabelsTest {
    @ParameterizedTest
    @ValueSource(strings = {"linux big", "linux,big", " linux ; big ", "linux\tbig", "\"linux\" big"})
    void shouldReadLabelsWhateverStandsBetweenThem(String line) {
        assertThat(Labels.KEY.parse(line)).containsExactly("linux", "big");
    }

    @Test
    void shouldReadWhatItHasWritten() {
        List<String> labels = List.of("linux", "old linux", "a;b", "c&d", "x(86)", "größe");

        assertThat(Labels.KEY.parse(Labels.join(labels.stream()))).containsExactlyElementsOf(labels);
    }

    @Test
    void shouldRefuseAnExpressionAsAnAgentsLabels() {
        assertThatThrownBy(() ->
                        ScenarioReader.read(Map.of("agents", List.of(Map.of("name", "a", "labels", "linux && big")))))
                .hasMessageContaining(
                        "agent 'a': labels must be labels with spaces between them, not a label expression");
    }
}

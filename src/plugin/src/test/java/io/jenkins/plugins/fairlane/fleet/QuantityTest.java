package io.jenkins.plugins.fairlane.fleet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QuantityTest {
    @ParameterizedTest
    @CsvSource({
        "2, 2",
        ".5, 0.5",
        "250m, 0.25",
        "500000u, 0.5",
        "3k, 3000",
        "1.5G, 1.5e9",
        "129e6, 129e6",
        "1E, 1e18",
        "1E3, 1000",
        "1Ki, 1024",
        "' 256Mi ', 268435456",
        "1e999, 9.223372e18"
    })
    void shouldReadEverySuffix(String text, double amount) {
        assertThat(Quantity.parse(text)).isCloseTo(amount, withinPercentage(0.0001));
    }

    @ParameterizedTest
    @ValueSource(strings = {"2GB", "1K", "1gi", "-1", "1.2.3", "Mi", "NaN", "${MEMORY}"})
    void shouldRefuseWhatKubernetesRefuses(String text) {
        assertThatIllegalArgumentException().isThrownBy(() -> Quantity.parse(text));
    }
}

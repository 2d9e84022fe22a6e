package io.jenkins.plugins.fairlane.engine.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.ZonedDateTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TypedTimesTest {
    private static final ZonedDateTime NOW = ZonedDateTime.parse("2027-03-27T09:00+01:00[Europe/Berlin]");
    private final Key<ZonedDateTime> until = TypedTimes.key("until", NOW, NOW);

    @ParameterizedTest
    @CsvSource({
        "now, 2027-03-27 09:00 Europe/Berlin",
        "90m, 2027-03-27 10:30 Europe/Berlin",
        "1h 30 min, 2027-03-27 10:30 Europe/Berlin",
        "in 1.5 Hours, 2027-03-27 10:30 Europe/Berlin",
        "1d, 2027-03-28 10:00 Europe/Berlin",
        "18:00, 2027-03-27 18:00 Europe/Berlin",
        "6pm, 2027-03-27 18:00 Europe/Berlin",
        "8:30, 2027-03-28 08:30 Europe/Berlin",
        "today 8:30, 2027-03-27 08:30 Europe/Berlin",
        "Tomorrow at 6:00, 2027-03-28 06:00 Europe/Berlin",
        "8:30 utc, 2027-03-27 08:30 UTC",
        "2027-04-01T14:00Z, 2027-04-01 16:00 Europe/Berlin",
        "1.4.2027 14:00, 2027-04-01 14:00 Europe/Berlin",
        "1 Apr 2027 2:00 pm america/new_york, 2027-04-01 14:00 America/New_York"
    })
    void shouldReadTimesAndItsOwnSpellingOfThem(String typed, String spelled) {
        assertThat(TypedTimes.spell(until.parse(typed))).isEqualTo(spelled);
        assertThat(until.parse(spelled)).isEqualTo(until.parse(typed));
    }

    @ParameterizedTest
    @ValueSource(strings = {"60", "-1h", "25:00", "soon", "1 month", "3/4/2027 10:00", "2027-02-30 10:00", "18:00 BST"})
    void shouldRefuseWhatItWouldHaveToGuess(String typed) {
        assertThatThrownBy(() -> until.parse(typed)).hasMessageStartingWith("until must be a time such as 90m");
    }

    @Test
    void shouldCountAnEndFromTheBeginning() {
        Key<ZonedDateTime> end = TypedTimes.key("until", NOW, until.parse("2027-04-01 22:00"));

        assertThat(end.parse("2h")).isEqualTo(until.parse("2027-04-02 00:00"));
        assertThat(end.parse("6:00")).isEqualTo(until.parse("2027-04-02 06:00"));
        assertThat(end.parse("tomorrow 6:00")).isEqualTo(until.parse("2027-03-28 06:00"));
    }
}

package io.jenkins.plugins.fairlane.engine.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HoursTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "* 9-17 * * 1-5                     | 2026-12-25T17:59:59Z | true  | 2026-12-25T18:00:00Z",
                "* 9-17 * * 1-5                     | 2026-12-25T18:00:00Z | false | 2026-12-28T09:00:00Z",
                "TZ=Europe/Berlin~* 9-17 * * 1-5    | 2026-12-28T07:30:00Z | false | 2026-12-28T08:00:00Z",
                "tz = europe/berlin * 9-17 * * 1-5  | 2026-07-06T06:30:00Z | false | 2026-07-06T07:00:00Z",
                "~# nights~* 22-23 * * *~* 0-5 * * *| 2026-12-25T22:00:00Z | true  | 2026-12-26T06:00:00Z",
                "* * * * 0                          | 2026-12-26T10:00:00Z | false | 2026-12-27T00:00:00Z",
                "* * * * 6,7                        | 2026-12-26T10:00:00Z | true  | 2026-12-28T00:00:00Z",
                "30-59 8 24 12 *                    | 2026-12-25T00:00:00Z | false | 2027-12-24T08:30:00Z",
                "* * 1-7 * 1                        | 2026-12-08T00:00:00Z | false | 2027-01-04T00:00:00Z",
                "TZ=Europe/Berlin~* 2 * * *         | 2026-03-29T00:30:00Z | false | 2026-03-30T00:00:00Z",
                "TZ=Europe/Berlin~* 2 * * *         | 2026-10-25T00:30:00Z | true  | 2026-10-25T02:00:00Z",
                "* * * * *                          | 2026-12-25T00:00:00Z | true  |",
                "* * 31 2 *                         | 2026-12-25T00:00:00Z | false |"
            })
    void shouldKnowWhenTheyHoldAndNextChange(String lines, Instant now, boolean hold, Instant change) {
        Hours hours = hours(lines);

        assertThat(hours.include(now, ZoneOffset.UTC)).isEqualTo(hold);
        assertThat(hours.nextChange(now, ZoneOffset.UTC).map(ZonedDateTime::toInstant))
                .isEqualTo(Optional.ofNullable(change));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "H 9-17 * * 1-5        | write * for every minute",
                "@daily                | write * for every minute",
                "9-17 * * 1-5          | five fields",
                "* 18-9 * * *          | the hour must be *, a number or a rising range within 0-23, not '18-9'",
                "* 9-24 * * *          | within 0-23",
                "* * * * MON-THU       | the day of the week must be",
                "*/0 * * * *           | the minute must be",
                "TZ=Mars/Olympus~* * * * * | TZ must be a time zone",
                "* * * * *~TZ=UTC      | must come first",
                "TZ=UTC                | hours must be minutes in Jenkins' cron syntax"
            })
    void shouldNameWhatIsWrong(String lines, String message) {
        assertThatThrownBy(() -> hours(lines))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void shouldFindTheSameChangesAsALookAtEveryMinute() {
        Random random = new Random(1);
        for (String zone : List.of("UTC", "America/Santiago", "Australia/Lord_Howe", "Asia/Kathmandu")) {
            Hours hours = hours("TZ=" + zone + "~10-40/30,50-59 0-2 * * *~* * * * 3~* 23 * * 6");
            for (int sample = 0; sample < 300; sample++) {
                Instant from = Instant.parse("2026-03-30T00:00:00Z")
                        .plus(random.nextInt(14 * 24 * 60) + random.nextInt(2) * 155L * 24 * 60, ChronoUnit.MINUTES);
                boolean inside = hours.include(from, ZoneOffset.UTC);
                Instant change = Stream.iterate(from, time -> time.plusSeconds(60))
                        .filter(time -> hours.include(time, ZoneOffset.UTC) != inside)
                        .findFirst()
                        .orElseThrow();

                assertThat(hours.nextChange(from, ZoneId.of("UTC"))
                                .orElseThrow()
                                .toInstant())
                        .as("%s in %s", from, zone)
                        .isEqualTo(change);
            }
        }
    }

    private static Hours hours(String lines) {
        return Hours.KEY.parse(lines.replace('~', '\n'));
    }
}

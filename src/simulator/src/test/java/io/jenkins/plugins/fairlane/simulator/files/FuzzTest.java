package io.jenkins.plugins.fairlane.simulator.files;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.engine.input.DateOrder;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.LabelExpression;
import io.jenkins.plugins.fairlane.engine.input.Timestamps;
import io.jenkins.plugins.fairlane.engine.policy.PolicyKeys;
import io.jenkins.plugins.fairlane.report.trial.Contender;
import io.jenkins.plugins.fairlane.report.trial.Role;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Damaged input is either read or refused with a message: any other exception fails these tests. */
class FuzzTest {
    private static final List<String> SCRAPS = List.of(
            "",
            "-",
            "-1",
            "0",
            "1e99",
            "99999999999",
            "NaN",
            "\"",
            "'",
            ",",
            ";",
            ":",
            ".",
            "\n",
            " ",
            "\t",
            "[",
            "]",
            "{",
            "}",
            "[]",
            "{}",
            "null",
            "~",
            "&a ",
            "*a",
            "<<: ",
            "!",
            "&&",
            "->",
            "(",
            ")",
            "**",
            "/",
            "%",
            "${",
            "é",
            "\0",
            "\uFEFF",
            "pm",
            "+99");

    private final Random random = new Random(1);

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"cluster.swf", "jobs.csv", "overtake.json", "no-preemption.yaml"})
    void shouldReadOrRefuseDamagedFiles(String name) throws IOException {
        String clean = Files.readString(Path.of("../../examples", name));
        Path file = folder.resolve(name);
        int refused = 0;
        for (int round = 0; round < 400; round++) {
            Files.writeString(file, damage(clean));
            refused += refuses(() -> {
                if (name.endsWith(".yaml")) {
                    PolicyFile.read(file, Map.of());
                } else {
                    Contender.of(name, Role.CHANGE, new WorkloadFile(file, Map.of(), null).read(note -> {}))
                            .run(finished -> {});
                }
            });
        }
        assertThat(refused).isBetween(1, 399);
    }

    @Test
    void shouldReadDamagedCellsAsFiniteOrNotAtAll() {
        List<String> cells = List.of(
                "2026-03-01T10:00:00.5+01:00", "Mar 1, 2026 9:00 PM", "1.2.26", "1h 20m 3.5s", "1 234,5", "1:02:03");
        for (int round = 0; round < 20_000; round++) {
            String cell = damage(cells.get(round % cells.size()));
            assertThat(Double.isInfinite(Timestamps.seconds(cell, DateOrder.MDY, ZoneOffset.UTC)))
                    .as(cell)
                    .isFalse();
            assertThat(Double.isInfinite(Durations.seconds(cell, 1))).as(cell).isFalse();
        }
    }

    @Test
    void shouldNegateEveryLabelExpressionThatItAccepts() {
        Set<String> labels = Set.of("linux", "big one");
        int refused = 0;
        for (int round = 0; round < 5_000; round++) {
            String text = damage("linux && !(arm || \"big one\") -> x86 <-> mac");
            if (refuses(() -> LabelExpression.parse(text)) == 1) {
                refused++;
            } else {
                assertThat(LabelExpression.parse("!(" + text + ")").test(labels))
                        .as(text)
                        .isNotEqualTo(LabelExpression.parse(text).test(labels));
            }
        }
        assertThat(refused).isBetween(1, 4_999);
    }

    @Test
    void shouldMatchJobPatternsAsARegularExpressionDoes() {
        for (int round = 0; round < 5_000; round++) {
            List<String> pattern = pick("a", "*", "**", "a*", "?b", "*a*b");
            String job = String.join("/", pick("a", "b", "ab", "aab", "ba"));
            String expression = pattern.stream()
                    .map(part -> "**".equals(part)
                            ? "(/[^/]+)*"
                            : "/" + part.replace("*", "[^/]*").replace("?", "[^/]"))
                    .collect(Collectors.joining());
            assertThat(PolicyKeys.JOBS.parse(String.join("/", pattern)).matches(job))
                    .as(pattern + " on " + job)
                    .isEqualTo(("/" + job).matches(expression));
        }
    }

    private List<String> pick(String... parts) {
        return random.ints(1 + random.nextInt(4), 0, parts.length)
                .mapToObj(at -> parts[at])
                .toList();
    }

    private String damage(String clean) {
        StringBuilder text = new StringBuilder(clean);
        for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
            int at = random.nextInt(text.length() + 1);
            text.replace(at, at + random.nextInt(4), SCRAPS.get(random.nextInt(SCRAPS.size())));
        }
        return text.toString();
    }

    private static int refuses(Runnable reading) {
        try {
            reading.run();
            return 0;
        } catch (InvalidInputException refusal) {
            assertThat(refusal.getMessage()).isNotBlank().doesNotContain("Exception");
            return 1;
        }
    }
}

package io.jenkins.plugins.fairlane.simulator.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.policy.Mode;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class InputTest {
    private static final String CLEAN =
            "created,job,duration\n2026-03-01 09:00:00,tëst,1234.5\n2026-03-13 14:30:00,b,60\n";

    @TempDir
    Path folder;

    static Stream<String> sameCsv() {
        return Stream.of(
                "\uFEFF" + CLEAN.replace("\n", "\r\n"),
                "Builds, March\n\n" + CLEAN.replace("\n", "\n,,\n\n"),
                CLEAN.replace(',', ';').replace(".5", ",5"),
                CLEAN.replace(',', '\t'),
                CLEAN.replace("created,job,duration", "Created At,JOB,Duration (s)")
                        .replace(",", " , "),
                CLEAN.replace("2026-03-01", "01/03/2026").replace("2026-03-13", "13/03/2026"),
                CLEAN.replace("2026-03-01 09:00:00", "3/1/26 9:00 AM")
                        .replace("2026-03-13 14:30:00", "3/13/26 2:30 PM"),
                CLEAN.replace("2026-03-01 09:00:00", "2026-03-01T10:00:00.000+01:00")
                        .replace("2026-03-13", "13.03.2026"),
                CLEAN.replace("2026-03-01 09:00:00", "\"Mar 1, 2026 09:00\"").replace("2026-03-13", "13-Mar-2026"),
                CLEAN.replace("1234.5", "0:20:34.5").replace(",60", ",1 min"),
                CLEAN.replace("1234.5", "\"1,234.5\""),
                "timestamp,job,duration_ms\n1772355600000,tëst,1234500\n1773412200000,b,60000",
                "job,started_at,finished_at\ntëst,2026-03-01 09:00,2026-03-01 09:20:34.5\nb,2026-03-13 14:30,2026-03-13 14:31");
    }

    @ParameterizedTest
    @MethodSource("sameCsv")
    void shouldReadCsvHoweverItWasSaved(String text) throws IOException {
        assertThat(read("JOBS.CSV", text).tasks())
                .map(task -> task.job() + " " + task.submit() + " " + task.duration())
                .containsExactly("tëst 0.0 1234.5", "b 1056600.0 60.0");
    }

    static Stream<Arguments> refusals() {
        String bomb = IntStream.range(1, 30)
                .mapToObj(i -> "a%d: &a%d [*a%d, *a%3$d]\n".formatted(i, i, i - 1))
                .collect(Collectors.joining());
        return Stream.of(
                Arguments.of(
                        "a.csv",
                        "date,duration\n01/02/2026,5",
                        "line 2: '01/02/2026' could have its day or its month first"),
                Arguments.of("a.csv", "date,duration\n13/02/2026,5\n\n02/13/2026,5", "line 4: 'date' must be a time"),
                Arguments.of("a.csv", "date;duration\n0;1,234", "line 2: 'duration' must be a length of time"),
                Arguments.of("a.csv", "date,duration\n0,1,5", "line 2: there are more cells than headings"),
                Arguments.of("a.csv", "date,duration\n0,\"5", "line 2: not valid CSV"),
                Arguments.of("a.csv", "created,queued,duration\n0,0,5", "choose with --column submit="),
                Arguments.of("a.csv", "when,took\n0,5", "the likeliest has 'when', 'took'"),
                Arguments.of("a.csv", "x".repeat(1_100_000), "1,000,000 characters in one row"),
                Arguments.of("a.swf", "; MaxProcs: 4\n1 2 3", "line 2: a record has 18 numbers"),
                Arguments.of("a.csv", "date,duration\n46097.375,5", "could be seconds or a spreadsheet's days"),
                Arguments.of("a.csv", "date,duration\n46097,5\n46098,5", "could be seconds or a spreadsheet's days"),
                Arguments.of("a.yaml.gz", "tasks: []", "cannot be read: Not in GZIP format"),
                Arguments.of("a.csv", "submit,duration\n\n", "headings, but no rows"),
                Arguments.of("a.csv", "submit,Duration\n0,\n5,", "no row has a value under 'Duration'"),
                Arguments.of("a.swf", "; nothing", "names no processor count"),
                Arguments.of("a.json", "{\"tasks\": [\n{\"id\": }]}", "line 2, column 8: not valid JSON"),
                Arguments.of("a.json", "{\"task\": []}", "unknown key 'task'"),
                Arguments.of("a.json", "{} {}", "more text follows"),
                Arguments.of("a.json", "{\"policy\":" + "[".repeat(10_000), "nesting depth"),
                Arguments.of("a.json", "{\"tasks\": [{\"id\": \"" + "x".repeat(1_100_000), "characters in one entry"),
                Arguments.of("a.yaml", "tasks: []\ntasks: []", "line 2, column 1: the key 'tasks' is given twice"),
                Arguments.of("a.yaml", "tasks: [{id: a, duration: -1}]", "task 'a': duration must be"),
                Arguments.of("a.yaml", "[".repeat(10_000), "Nesting Depth"),
                Arguments.of("a.yaml", "tasks: &a [*a]", "levels of nesting"),
                Arguments.of("a.yaml", "policy: &a {<<: *a, x: *a}", "levels of nesting"),
                Arguments.of("a.yaml", "a0: &a0 [x]\n" + bomb, "values in YAML"));
    }

    @ParameterizedTest(name = "{0}: {2}")
    @MethodSource("refusals")
    void shouldNameThePlaceAndTheCause(String name, String text, String message) {
        assertThatThrownBy(() -> read(name, text))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(name)
                .hasMessageContaining(message);
    }

    @Test
    void shouldReadUtf16AndRefuseToGuessOtherEncodings() throws IOException {
        Path wide = Files.writeString(folder.resolve("wide.csv"), CLEAN, StandardCharsets.UTF_16);
        Path latin = Files.writeString(folder.resolve("latin.csv"), CLEAN, StandardCharsets.ISO_8859_1);

        assertThat(read(wide)).isEqualTo(read("a.csv", CLEAN));
        assertThatThrownBy(() -> read(latin)).hasMessageContaining("not UTF-8");
    }

    @Test
    void shouldReadACompressedFileAsItsPlainSelf() throws IOException {
        Path packed = folder.resolve("jobs.CSV.GZ");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
            out.write(CLEAN.getBytes(StandardCharsets.UTF_8));
        }

        assertThat(read(packed)).isEqualTo(read("a.csv", CLEAN));
    }

    @Test
    void shouldMapSwfRecordsToTasksOnOneMachine() throws IOException {
        Scenario log = read(
                "a.swf",
                "\uFEFF; maxnodes: 2\r\n; MaxProcs: 8\r\n\r\n"
                        + " 7\t5 0 100 3 -1 -1 -1 60 -1 1 4\r\n7 5 0 40 3 -1 -1 -1 60 -1 2 4\n7 -1 9 60 3 -1 -1 -1 60 -1 3 4\n8 6 0 0 1 -1 -1 1 60 -1 1 4\r\n9 6 0 5 1 -1 -1 9 60 -1 1 4");

        assertThat(log.agents()).singleElement().matches(agent -> agent.agent().executors() == 8);
        assertThat(log.tasks())
                .map(task -> task.id() + " " + task.job() + " " + task.submit() + " "
                        + task.options().toMap())
                .containsExactly("j7 user4 5.0 {load=3, estimate=100.0}");
    }

    @Test
    void shouldReadTheFairlaneSectionOfAJcascFileWithItsAnchorsAndVariables() throws IOException {
        Path file = Files.writeString(folder.resolve("jenkins.yaml"), """
                x-pool: &pool {labels: big, maxLoad: 10}
                credentials: {secret: "${UNSET}"}
                unclassified:
                  fairlane:
                    mode: off
                    agingSeconds: ${AGING:-30}
                    pools:
                      - {name: 010, maxLoad: "${LOAD}", <<: *pool}
                """);
        Policy policy = PolicyFile.read(file, Map.of("LOAD", "40"));

        assertThat(policy.mode()).isEqualTo(Mode.OFF);
        assertThat(policy.agingSeconds()).isEqualTo(30);
        assertThat(policy.pools())
                .map(pool -> pool.name() + pool.labels() + pool.maxLoad())
                .containsExactly("010[big]40");
        assertThatThrownBy(() -> PolicyFile.read(file, Map.of())).hasMessageContaining("'LOAD' is not set");
        Files.writeString(file, "jenkins: {numExecutors: 0}");
        assertThatThrownBy(() -> PolicyFile.read(file, Map.of()))
                .hasMessageContaining("no section unclassified.fairlane");
    }

    private Scenario read(String name, String text) throws IOException {
        return read(Files.writeString(folder.resolve(name), text));
    }

    private static Scenario read(Path file) {
        return new WorkloadFile(file, Map.of(), null).read(note -> {});
    }
}

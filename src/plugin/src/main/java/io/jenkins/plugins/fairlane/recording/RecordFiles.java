package io.jenkins.plugins.fairlane.recording;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.jenkins.plugins.fairlane.controller.StoredFile;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.logging.Logger;

/** The record on disk: a file a day, an entry a line. A line that a crash has cut short is skipped. */
final class RecordFiles {
    static final String FOLDER = "fairlane-record";
    private static final Logger LOGGER = Logger.getLogger(RecordFiles.class.getName());
    private static final long MOST_BYTES_A_DAY = 64 << 20;
    private static final String ENDING = ".jsonl";

    private final ObjectMapper json = new ObjectMapper().setDefaultPropertyInclusion(JsonInclude.Include.NON_NULL);
    private final Path folder;
    private final int days;
    private final Set<Path> withDamagedLines = ConcurrentHashMap.newKeySet();

    RecordFiles(Path folder, int days) {
        this.folder = folder;
        this.days = days;
    }

    Days kept(LocalDate today) {
        return new Days(today.minusDays(days), LocalDate.MAX);
    }

    List<LocalDate> days() throws IOException {
        return Days.in(folder, ENDING);
    }

    Path fileOf(LocalDate day) {
        return folder.resolve(day + ENDING);
    }

    void prune(LocalDate today) throws IOException {
        for (LocalDate old :
                days().stream().filter(day -> !kept(today).include(day)).toList()) {
            Files.delete(fileOf(old));
        }
    }

    /** Returns once the entries are on disk. Each begins with a line break, which ends any line that was cut short. */
    void append(LocalDate day, List<RecordLine> entries) throws IOException {
        Files.createDirectories(folder);
        Path file = fileOf(day);
        if (Files.notExists(file)) {
            prune(day);
        } else if (Files.size(file) > MOST_BYTES_A_DAY) {
            throw new IOException(
                    "the record of " + day + " has reached its limit of " + (MOST_BYTES_A_DAY >> 20) + " MB");
        }
        StringBuilder lines = new StringBuilder();
        for (RecordLine entry : entries) {
            lines.append('\n').append(json.writeValueAsString(entry));
        }
        Files.write(
                file,
                lines.toString().getBytes(StandardCharsets.UTF_8),
                StandardOpenOption.CREATE,
                StandardOpenOption.APPEND,
                StandardOpenOption.DSYNC);
    }

    /** Oldest first. */
    void read(Days period, Consumer<RecordLine> reader) throws IOException {
        for (LocalDate day : days().stream().filter(period::include).toList()) {
            Path file = fileOf(day);
            try (BufferedReader lines =
                    new BufferedReader(new InputStreamReader(Files.newInputStream(file), StandardCharsets.UTF_8))) {
                lines.lines()
                        .map(line -> parse(line, file))
                        .flatMap(Optional::stream)
                        .forEach(reader);
            } catch (NoSuchFileException pruned) {
                continue;
            } catch (IOException | UncheckedIOException failure) {
                StoredFile.report(file, "could not be read (" + failure + "), and is left out");
            }
        }
    }

    private Optional<RecordLine> parse(String line, Path file) {
        if (line.isEmpty()) {
            return Optional.empty();
        }
        try {
            return Optional.ofNullable(json.readValue(line, RecordLine.class))
                    .filter(entry -> entry.version() == RecordLine.VERSION);
        } catch (JsonProcessingException damage) {
            if (withDamagedLines.add(file)) {
                LOGGER.warning(() -> "Skipping the lines of " + file + " that are damaged, or that a crash cut short");
            }
            return Optional.empty();
        }
    }
}

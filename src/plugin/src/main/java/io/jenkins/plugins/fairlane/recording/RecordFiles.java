package io.jenkins.plugins.fairlane.recording;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.jenkins.plugins.fairlane.controller.Format;
import io.jenkins.plugins.fairlane.controller.StoredFile;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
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
import jenkins.model.Jenkins;
import org.apache.commons.io.input.BoundedInputStream;

/** The record on disk: a file a day, an entry a line. A line that cannot be used stays in its file, which is reported. */
final class RecordFiles extends DayFiles {
    static final String FOLDER = "fairlane-record";

    private static final long MOST_BYTES_A_DAY = 64 << 20;

    /** Only records' components are stored, and not what their methods make of them. */
    private final Format<RecordLine> format = Format.json(
            RecordLine.class,
            1,
            new ObjectMapper()
                    .setDefaultPropertyInclusion(JsonInclude.Include.NON_NULL)
                    .setVisibility(PropertyAccessor.IS_GETTER, JsonAutoDetect.Visibility.NONE));

    private final Set<Path> reported = ConcurrentHashMap.newKeySet();

    private final Consumer<LocalDate> lost;

    /** @param lost is told of each day that is read and lacks a line */
    RecordFiles(Path folder, int days, Consumer<LocalDate> lost) {
        super(folder, ".jsonl", days);
        this.lost = lost;
    }

    static Path home() {
        return Jenkins.get().getRootDir().toPath().resolve(FOLDER);
    }

    /** Returns once the entries are on disk, or false if they cannot be written. */
    synchronized boolean append(LocalDate day, List<RecordLine> entries) {
        Path file = fileOf(day);
        try {
            Files.createDirectories(folder);
            if (Files.notExists(file)) {
                prune(day);
            } else if (Files.size(file) > MOST_BYTES_A_DAY) {
                throw new IOException(
                        "the record of " + day + " has reached its limit of " + (MOST_BYTES_A_DAY >> 20) + " MB");
            }
            StringBuilder lines = new StringBuilder();
            for (RecordLine entry : entries) {
                // The line break comes first, to end any line that was cut short.
                lines.append('\n').append(format.printer().print(entry));
            }
            byte[] bytes = lines.toString().getBytes(StandardCharsets.UTF_8);
            Files.write(file, bytes, StandardOpenOption.CREATE, StandardOpenOption.APPEND, StandardOpenOption.DSYNC);
            return true;
        } catch (IOException failure) {
            StoredFile.report(file, "could not be written (" + failure + "), so the record has a gap");
            return false;
        }
    }

    /** Oldest first. */
    void read(Days period, Consumer<RecordLine> reader) throws IOException {
        for (LocalDate day : days().stream().filter(period::include).toList()) {
            Path file = fileOf(day);
            try (BufferedReader lines = open(file)) {
                lines.lines()
                        .filter(line -> !line.isEmpty())
                        .forEach(line -> parse(line, file).ifPresentOrElse(reader, () -> lost.accept(day)));
            } catch (NoSuchFileException pruned) {
                continue;
            } catch (IOException | UncheckedIOException failure) {
                StoredFile.report(file, "could not be read (" + failure + "), and is left out");
                lost.accept(day);
            }
        }
    }

    /** As far as it goes now, since a line that is being written would seem damaged. */
    private synchronized BufferedReader open(Path file) throws IOException {
        InputStream written = BoundedInputStream.builder()
                .setPath(file)
                .setMaxCount(Files.size(file))
                .get();
        return new BufferedReader(new InputStreamReader(written, StandardCharsets.UTF_8));
    }

    private Optional<RecordLine> parse(String line, Path file) {
        try {
            return Optional.of(format.parser().parse(line.getBytes(StandardCharsets.UTF_8)));
        } catch (IOException | RuntimeException failure) {
            if (reported.add(file)) {
                StoredFile.report(
                        file,
                        "has a line that " + StoredFile.faultOf(failure) + ". Such lines are left alone, and skipped");
            }
            return Optional.empty();
        }
    }
}

package io.jenkins.plugins.fairlane.recording;

import com.fasterxml.jackson.databind.ObjectMapper;
import hudson.util.TextFile;
import io.jenkins.plugins.fairlane.report.usage.DayTotals;
import io.jenkins.plugins.fairlane.report.usage.Grouping;
import io.jenkins.plugins.fairlane.report.usage.Totals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** Daily totals on disk: a file a day, for a year. */
final class TotalsFiles {
    static final int DAYS = 366;

    private static final int VERSION = 1;
    private static final String ENDING = ".json";

    private final ObjectMapper json = new ObjectMapper();
    private final Path folder;

    /** @param record the folder of the record that they add up */
    TotalsFiles(Path record) {
        folder = record.resolve("totals");
    }

    List<LocalDate> days() throws IOException {
        return Days.in(folder, ENDING);
    }

    /** Adds to what the day has. */
    void add(LocalDate day, DayTotals totals) throws IOException {
        Path file = Files.createDirectories(folder).resolve(day + ENDING);
        if (Files.exists(file)) {
            totals.addAll(read(file));
        }
        new TextFile(file.toFile()).write(json.writeValueAsString(new Contents(VERSION, totals.groups())));
    }

    /** @param unreadable is told of each day that is left out */
    void addTo(DayTotals sum, Days period, Consumer<LocalDate> unreadable) throws IOException {
        for (LocalDate day : days().stream().filter(period::include).toList()) {
            try {
                sum.addAll(read(folder.resolve(day + ENDING)));
            } catch (IOException damage) {
                unreadable.accept(day);
            }
        }
    }

    void prune(LocalDate today) throws IOException {
        for (LocalDate old :
                days().stream().filter(today.minusDays(DAYS)::isAfter).toList()) {
            Files.delete(folder.resolve(old + ENDING));
        }
    }

    private Map<Grouping, Map<String, Totals>> read(Path file) throws IOException {
        Contents contents = json.readValue(file.toFile(), Contents.class);
        if (contents == null || contents.version() != VERSION) {
            throw new IOException(file + " is not of version " + VERSION);
        }
        return contents.totals();
    }

    record Contents(int version, Map<Grouping, Map<String, Totals>> totals) {
        Contents {
            Objects.requireNonNull(totals);
        }
    }
}

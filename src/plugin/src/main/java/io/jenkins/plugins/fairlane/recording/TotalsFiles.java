package io.jenkins.plugins.fairlane.recording;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.jenkins.plugins.fairlane.controller.StoredFile;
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
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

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

    /** Adds to what the day has. Returns whether it could. */
    boolean add(LocalDate day, DayTotals totals) {
        StoredFile file = fileOf(day);
        read(file).ifPresent(earlier -> totals.addAll(earlier.groups()));
        return file.write(() -> json.writeValueAsString(new Contents(VERSION, totals.groups())));
    }

    /** Returns the days that are left out, since their files cannot be read or have been set aside. */
    Set<LocalDate> addTo(DayTotals sum, Days period) throws IOException {
        Set<LocalDate> lost = new TreeSet<>(Days.in(folder, ENDING + StoredFile.DAMAGED));
        lost.addAll(days());
        lost.removeIf(day -> !period.include(day));
        for (LocalDate day : List.copyOf(lost)) {
            read(fileOf(day)).ifPresent(totals -> {
                sum.addAll(totals.groups());
                lost.remove(day);
            });
        }
        return lost;
    }

    void prune(LocalDate today) throws IOException {
        for (LocalDate old :
                days().stream().filter(today.minusDays(DAYS)::isAfter).toList()) {
            Files.delete(folder.resolve(old + ENDING));
        }
    }

    private StoredFile fileOf(LocalDate day) {
        return new StoredFile(folder.resolve(day + ENDING), "Usage lacks what the record no longer has of that day");
    }

    private Optional<DayTotals> read(StoredFile file) {
        return file.readJson(VERSION, tree -> {
            DayTotals totals = new DayTotals();
            totals.addAll(json.treeToValue(tree, Contents.class).totals());
            return totals;
        });
    }

    record Contents(int version, Map<Grouping, Map<String, Totals>> totals) {
        Contents {
            Objects.requireNonNull(totals);
        }
    }
}

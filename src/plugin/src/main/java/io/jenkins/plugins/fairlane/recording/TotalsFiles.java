package io.jenkins.plugins.fairlane.recording;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.jenkins.plugins.fairlane.controller.Format;
import io.jenkins.plugins.fairlane.controller.StoredFile;
import io.jenkins.plugins.fairlane.report.usage.DayTotals;
import io.jenkins.plugins.fairlane.report.usage.Grouping;
import io.jenkins.plugins.fairlane.report.usage.Totals;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Daily totals on disk: a file a day, for a year. */
final class TotalsFiles extends DayFiles {
    static final int DAYS = 366;

    private final Format<Contents> format = Format.json(Contents.class, 1, new ObjectMapper());

    /** @param record the folder of the record that they add up */
    TotalsFiles(Path record) {
        super(record.resolve("totals"), ".json", DAYS);
    }

    /** Adds to what the day has. Returns whether it could. */
    boolean add(LocalDate day, DayTotals totals) {
        StoredFile<Contents> file = stored(day);
        addTo(totals, file);
        return file.write(new Contents(totals.groups()));
    }

    /** Returns the days that are left out, since their files cannot be read or have been set aside. */
    Set<LocalDate> addTo(DayTotals sum, Days period) throws IOException {
        Set<LocalDate> lost = new TreeSet<>(daysWith("(" + Pattern.quote(StoredFile.DAMAGED) + "\\d+)?"));
        lost.removeIf(day -> !period.include(day) || addTo(sum, stored(day)));
        return lost;
    }

    /** Of a damaged file it adds nothing at all. */
    private static boolean addTo(DayTotals sum, StoredFile<Contents> file) {
        Optional<DayTotals> day = file.read(contents -> new DayTotals().addAll(contents.totals()));
        day.ifPresent(totals -> sum.addAll(totals.groups()));
        return day.isPresent();
    }

    private StoredFile<Contents> stored(LocalDate day) {
        return new StoredFile<>(fileOf(day), format, "Usage lacks what the record no longer has of that day");
    }

    record Contents(Map<Grouping, Map<String, Totals>> totals) {}
}

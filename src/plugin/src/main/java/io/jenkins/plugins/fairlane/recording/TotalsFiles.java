package io.jenkins.plugins.fairlane.recording;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import io.jenkins.plugins.fairlane.controller.Format;
import io.jenkins.plugins.fairlane.controller.StoredFile;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.report.usage.DayTotals;
import io.jenkins.plugins.fairlane.report.usage.Distribution;
import io.jenkins.plugins.fairlane.report.usage.Grouping;
import io.jenkins.plugins.fairlane.report.usage.JobName;
import io.jenkins.plugins.fairlane.report.usage.Row;
import io.jenkins.plugins.fairlane.report.usage.Site;
import io.jenkins.plugins.fairlane.report.usage.Totals;
import io.jenkins.plugins.fairlane.report.usage.WeekHours;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Daily totals on disk: a file a day, for a year. */
final class TotalsFiles extends DayFiles {
    static final int DAYS = 366;

    /** That bounds a day's file at about a megabyte for 35,000 runs. */
    static final int MOST_ROWS = 4000;

    private final ObjectReader versions =
            new ObjectMapper().readerFor(int.class).at("/version");
    private final Format<ByTeam> first = Format.json(ByTeam.class, 1, new ObjectMapper());
    private final Format<Contents> latest = Format.json(Contents.class, 2, withoutNames());

    /** @param record the folder of the record that they add up */
    TotalsFiles(Path record) {
        super(record.resolve("totals"), ".json", DAYS);
    }

    /** Adds to what the day has. Returns whether it could. */
    boolean add(LocalDate day, DayTotals totals, Policy policy) {
        StoredFile<Contents> file = stored(day);
        List<DayTotals> parts = new ArrayList<>(List.of(totals));
        file.read(Contents::toTotals).ifPresent(parts::add);
        return file.write(Contents.of(MoveLog.get().sum(parts).inAtMost(MOST_ROWS, policy)));
    }

    /** Empty if there is no file, or it cannot be read. Of a damaged one it gives nothing at all. */
    Optional<DayTotals> read(LocalDate day) {
        return stored(day).read(Contents::toTotals);
    }

    /** Those that have a file, or had one that has been set aside. */
    Set<LocalDate> daysWritten() throws IOException {
        return new TreeSet<>(daysWith("(" + Pattern.quote(StoredFile.DAMAGED) + "\\d+)?"));
    }

    private StoredFile<Contents> stored(LocalDate day) {
        Format.Parser<Contents> either = bytes -> versions.<Integer>readValue(bytes) == 1
                ? new Contents(
                        0, List.of(), List.of(), first.parser().parse(bytes).totals())
                : latest.parser().parse(bytes);
        return new StoredFile<>(
                fileOf(day),
                new Format<>(either, latest.printer()),
                "Usage lacks what the record no longer has of that day");
    }

    /** The names of a row's parts would be most of the file. */
    private static ObjectMapper withoutNames() {
        ObjectMapper mapper = new ObjectMapper();
        Stream.of(StoredRow.class, JobName.class, Totals.class, Distribution.class, WeekHours.class)
                .forEach(type ->
                        mapper.configOverride(type).setFormat(JsonFormat.Value.forShape(JsonFormat.Shape.ARRAY)));
        return mapper;
    }

    /** Version 1. */
    record ByTeam(Map<Grouping, Map<String, Totals>> totals) {}

    /** @param site a position in the list of sites */
    record StoredRow(
            JobName job,
            List<String> labels,
            List<String> resources,
            @Nullable Integer site,
            Totals totals,
            WeekHours hours) {}

    record Contents(
            double asOf, List<Site> sites, List<StoredRow> rows, Map<Grouping, Map<String, Totals>> withoutJobs) {
        static Contents of(DayTotals totals) {
            Map<Site, Integer> sites = new LinkedHashMap<>();
            List<StoredRow> rows = new ArrayList<>();
            for (Row row : totals.rows()) {
                Row.Key key = row.key();
                Integer site = key.site() == null ? null : sites.computeIfAbsent(key.site(), next -> sites.size());
                rows.add(new StoredRow(key.job(), key.labels(), key.resources(), site, row.totals(), row.hours()));
            }
            return new Contents(totals.asOf(), List.copyOf(sites.keySet()), rows, totals.withoutJobs());
        }

        /** It throws if a part is missing, which is damage. */
        DayTotals toTotals() {
            withoutJobs.values().forEach(byName -> byName.values().forEach(Objects::requireNonNull));
            Map<List<String>, List<String>> shared = new HashMap<>();
            List<Row> all = new ArrayList<>();
            for (StoredRow row : rows) {
                Row.Key key = new Row.Key(
                        Objects.requireNonNull(row.job()),
                        shared.computeIfAbsent(row.labels(), List::copyOf),
                        shared.computeIfAbsent(row.resources(), List::copyOf),
                        Optional.ofNullable(row.site()).map(sites::get).orElse(null));
                all.add(new Row(key, Objects.requireNonNull(row.totals()), Objects.requireNonNull(row.hours())));
            }
            return new DayTotals(all, asOf, withoutJobs);
        }
    }
}

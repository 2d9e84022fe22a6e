package io.jenkins.plugins.fairlane.simulator.files;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.MappingIterator;
import io.jenkins.plugins.fairlane.engine.input.DateOrder;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.input.Timestamps;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioReader;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioTask;
import io.jenkins.plugins.fairlane.engine.snapshot.Timetable;
import java.io.BufferedReader;
import java.io.IOException;
import java.text.Normalizer;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Past jobs from any CI, one to a row. It has no agents, and its time 0 is the first submission. */
final class CsvLog {
    private static final int DAYS_TO_2009 = 40_000;
    private static final int DAYS_TO_2064 = 60_000;

    /** Times outside these are no dates, and say nothing of the hour. */
    private static final double SECONDS_TO_2001 = 1e9;

    private static final double SECONDS_TO_2286 = 1e10;
    private static final List<Column> VERBATIM =
            List.of(Column.JOB, Column.BUILD, Column.LABEL, Column.LOAD, Column.PRIORITY);

    private final CsvHeader header;
    /** The column that says how long a job took. */
    private final Column length;

    private final ScenarioReader reader = new ScenarioReader();
    private final List<Row> rows = new ArrayList<>();
    private final Map<String, Stages> stagesByBuild = new HashMap<>();

    /** Each as the file first spells it, since Jenkins ignores letter case in names. */
    private final Map<String, String> pipelines = new HashMap<>();

    /** The ways to read dates that every row so far allows. */
    private final List<DateOrder> orders = new ArrayList<>();

    private @Nullable String ambiguity;
    private int withoutDuration;

    private CsvLog(CsvHeader header, @Nullable DateOrder given) {
        this.header = header;
        length = header.has(Column.DURATION) ? Column.DURATION : Column.END;
        orders.addAll(given == null ? List.of(DateOrder.values()) : List.of(given));
    }

    static Scenario read(TextFile file, Map<Column, String> headings, @Nullable DateOrder order, Consumer<String> notes)
            throws IOException {
        BufferedReader lines = new BufferedReader(file);
        file.allow(Limits.ENTRY_CHARACTERS, "one row");
        CsvLog log = new CsvLog(CsvHeader.find(lines, headings), order);
        int line = log.header.line() + 1;
        try (MappingIterator<String[]> rows = CsvHeader.rows(lines, log.header.separator())) {
            while (rows.hasNextValue()) {
                String[] row = rows.nextValue();
                log.add(row, line);
                line += String.join("", row).split("\n", -1).length;
                file.allow(Limits.ENTRY_CHARACTERS, "one row");
            }
        } catch (JsonProcessingException fault) {
            throw new InvalidInputException("line " + line + ": not valid CSV: " + fault.getOriginalMessage());
        } catch (InvalidInputException fault) {
            throw fault.in("line " + line);
        }
        if (log.rows.isEmpty()) {
            throw new InvalidInputException(
                    log.withoutDuration == 0
                            ? "there are headings, but no rows below them"
                            : "no row has a value under " + Key.quote(log.header.heading(log.length)));
        }
        if (log.withoutDuration > 0) {
            notes.accept("left out rows without a duration: " + log.withoutDuration);
        }
        return log.scenario();
    }

    private void add(String[] cells, int line) {
        if (Arrays.stream(cells).allMatch(String::isBlank)
                || Arrays.asList(cells).equals(header.headings())) {
            return;
        }
        if (Arrays.stream(cells).skip(header.headings().size()).anyMatch(cell -> !cell.isBlank())) {
            throw new InvalidInputException("there are more cells than headings; put quotes around a cell that holds '"
                    + header.separator() + "'");
        }
        if (header.cell(cells, length).isEmpty()) {
            withoutDuration++;
            return;
        }
        Moment submit = moment(cells, header.has(Column.SUBMIT) ? Column.SUBMIT : Column.START, line);
        Map<String, Object> task = new HashMap<>();
        task.put("id", "row" + (rows.size() + 1));
        task.put("duration", header.has(Column.DURATION) ? span(cells, Column.DURATION) : elapsed(cells, line));
        if (!header.cell(cells, Column.ESTIMATE).isEmpty()) {
            task.put("estimate", span(cells, Column.ESTIMATE));
        }
        VERBATIM.stream()
                .filter(header::has)
                .forEach(column -> task.put(Keys.word(column), header.cell(cells, column)));
        String spelled = header.cell(cells, Column.PIPELINE);
        String pipeline = pipelines.computeIfAbsent(
                Normalizer.normalize(spelled, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT), first -> spelled);
        if (!pipeline.isEmpty()) {
            // What other CI systems call a job is a block to Jenkins, and each pipeline may count its builds from 1.
            task.put("block", header.cell(cells, Column.JOB));
            task.put("job", pipeline);
            task.computeIfPresent("build", (key, build) -> "".equals(build) ? build : pipeline + "#" + build);
        }
        Row row = new Row(reader.task(task, line), submit, header.cell(cells, Column.STAGE));
        if (!row.stage().isEmpty()) {
            stagesByBuild
                    .computeIfAbsent(row.task().build(), absent -> new Stages())
                    .add(row.stage(), row.task().id());
        }
        Limits.add(rows, row, Limits.TASKS, "tasks");
    }

    /** Where the order of day and month is still open, the right one gives the shorter time that is not negative. */
    private double elapsed(String[] cells, int line) {
        Moment start = moment(cells, Column.START, line);
        Moment end = moment(cells, Column.END, line);
        return orders.stream()
                .mapToDouble(order -> end.in(order) - start.in(order))
                .filter(seconds -> seconds >= 0)
                .min()
                .orElseThrow(() -> new InvalidInputException("the job ends before it starts"));
    }

    private double span(String[] cells, Column column) {
        double seconds = Durations.seconds(header.cell(cells, column), Durations.unitOf(header.heading(column)));
        if (Double.isNaN(seconds)) {
            throw fault(
                    cells,
                    column,
                    "a length of time that can be read in one way only, such as 1234.5, 0:20:34 or 20m 34s");
        }
        return seconds;
    }

    private Moment moment(String[] cells, Column column, int line) {
        String text = header.cell(cells, column);
        Moment moment = new Moment(
                Timestamps.seconds(text, DateOrder.DMY, ZoneOffset.UTC),
                Timestamps.seconds(text, DateOrder.MDY, ZoneOffset.UTC));
        orders.removeIf(order -> Double.isNaN(moment.in(order)));
        if (orders.isEmpty()) {
            throw fault(
                    cells, column, "a time such as 2026-01-31 14:05:00, with day and month in one order throughout");
        }
        if (ambiguity == null && Double.compare(moment.dayFirst(), moment.monthFirst()) != 0) {
            ambiguity = "line " + line + ": " + Key.quote(text);
        }
        return moment;
    }

    private InvalidInputException fault(String[] cells, Column column, String accepts) {
        return new InvalidInputException(Key.quote(header.heading(column)) + " must be " + accepts + ", not "
                + Key.quote(header.cell(cells, column)));
    }

    private Scenario scenario() {
        if (orders.size() > 1 && ambiguity != null) {
            throw new InvalidInputException(ambiguity
                    + " could have its day or its month first; say which with --date-order dmy or --date-order mdy");
        }
        double[] times =
                rows.stream().mapToDouble(row -> row.submit().in(orders.get(0))).toArray();
        refuseDayNumbers(times);
        double first = Arrays.stream(times).min().orElseThrow();
        Key<Double> since = Keys.seconds("the time since the first submission");
        List<ScenarioTask> tasks = new ArrayList<>();
        for (Row row : rows) {
            double submit = Objects.requireNonNull(since.parse(times[tasks.size()] - first));
            Stages stages = stagesByBuild.get(row.task().build());
            tasks.add(row.task().submittedAt(submit, row.stage().isEmpty() ? List.of() : stages.before(row.stage())));
        }
        ZonedDateTime start = first < SECONDS_TO_2001 || first > SECONDS_TO_2286
                ? Timetable.ANY_MONDAY
                : Instant.ofEpochMilli(Math.round(first * 1000)).atZone(ZoneOffset.UTC);
        return new Scenario(PolicyReader.defaults(), List.of(), List.of(), tasks, start, List.of());
    }

    /** A date cell that has lost its format is a count of days since 1900, which would pass for seconds. */
    private static void refuseDayNumbers(double[] times) {
        if (Arrays.stream(times).allMatch(time -> time > DAYS_TO_2009 && time < DAYS_TO_2064)) {
            throw new InvalidInputException("times such as " + Keys.plain(times[0])
                    + " could be seconds or a spreadsheet's days; format the column as dates, or count seconds from 0");
        }
    }

    private record Moment(double dayFirst, double monthFirst) {
        double in(DateOrder order) {
            return order == DateOrder.DMY ? dayFirst : monthFirst;
        }
    }

    private record Row(ScenarioTask task, Moment submit, String stage) {}

    /** The stages of one build in a CSV file. They follow each other by their numbers, or else as the file first has them. */
    private static final class Stages {
        private static final Pattern NUMBER = Pattern.compile("\\d{1,9}([.,]0+)?");

        private final Map<String, List<String>> tasksByStage = new LinkedHashMap<>();
        private @Nullable Map<String, List<String>> before;

        void add(String stage, String task) {
            tasksByStage
                    .computeIfAbsent(plain(stage), absent -> new ArrayList<>())
                    .add(task);
        }

        /** The tasks of the stage before this one, once all have been added. */
        List<String> before(String stage) {
            if (before == null) {
                List<String> order = new ArrayList<>(tasksByStage.keySet());
                if (order.stream().allMatch(NUMBER.asMatchPredicate())) {
                    order.sort(Comparator.comparingInt(Integer::parseInt));
                }
                before = new HashMap<>();
                for (int at = 1; at < order.size(); at++) {
                    before.put(order.get(at), List.copyOf(tasksByStage.get(order.get(at - 1))));
                }
            }
            return before.getOrDefault(plain(stage), List.of());
        }

        private static String plain(String stage) {
            return NUMBER.matcher(stage).matches()
                    ? String.valueOf(Integer.parseInt(stage.split("[.,]")[0]))
                    : stage.toLowerCase(Locale.ROOT);
        }
    }
}

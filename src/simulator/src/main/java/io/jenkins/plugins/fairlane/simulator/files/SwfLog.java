package io.jenkins.plugins.fairlane.simulator.files;

import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioAgent;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioReader;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioTask;
import io.jenkins.plugins.fairlane.engine.snapshot.Agent;
import io.jenkins.plugins.fairlane.engine.snapshot.Timetable;
import java.io.BufferedReader;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A log in the Standard Workload Format: one machine, whose processors are its executors and its load. */
final class SwfLog {
    private static final Pattern SIZE = Pattern.compile("(?i)Max(Procs|Nodes)\\s{0,99}:\\s{0,99}(\\d+)");
    private static final Pattern START = Pattern.compile("(?i)UnixStartTime\\s{0,99}:\\s{0,99}(\\d{1,11})\\b");
    private static final Pattern SPACES = Pattern.compile("\\s+");
    private static final Key<Double> FIELD = Keys.number("every field", -1e11, 1e11);
    private static final Key<Integer> PROCESSORS = Keys.count("MaxProcs", 0);
    private static final int NUMBER = 0;
    private static final int SUBMIT = 1;
    private static final int RUN_TIME = 3;
    private static final int ALLOCATED = 4;
    private static final int REQUESTED = 7;
    private static final int REQUESTED_TIME = 8;
    private static final int STATUS = 10;
    private static final int USER = 11;

    private final ScenarioReader reader = new ScenarioReader();
    private final List<ScenarioTask> tasks = new ArrayList<>();
    private final Map<String, Integer> sizes = new HashMap<>();
    private int records;
    private ZonedDateTime start = Timetable.ANY_MONDAY;

    private SwfLog() {}

    static Scenario read(TextFile file, Consumer<String> notes) throws IOException {
        SwfLog log = new SwfLog();
        BufferedReader lines = new BufferedReader(file);
        for (int number = 1; ; number++) {
            file.allow(Limits.ENTRY_CHARACTERS, "one line");
            String line = lines.readLine();
            if (line == null) {
                return log.scenario(notes);
            }
            try {
                log.add(line.replace('\uFEFF', ' ').strip());
            } catch (InvalidInputException fault) {
                throw fault.in("line " + number);
            }
        }
    }

    private void add(String line) {
        if (line.startsWith(";")) {
            Matcher date = START.matcher(line);
            if (date.find()) {
                start = Instant.ofEpochSecond(Long.parseLong(date.group(1))).atZone(ZoneOffset.UTC);
            }
            Matcher size = SIZE.matcher(line);
            if (size.find()) {
                sizes.putIfAbsent(size.group(1).toLowerCase(Locale.ROOT), PROCESSORS.parse(size.group(2)));
            }
        } else if (!line.isEmpty()) {
            addRecord(SPACES.split(line));
        }
    }

    private void addRecord(String[] words) {
        if (words.length <= USER) {
            throw new InvalidInputException("a record has 18 numbers with spaces between them, but this line has "
                    + words.length + "; a comment must begin with a semicolon");
        }
        double[] field = Arrays.stream(words, 0, USER + 1)
                .mapToDouble(word -> FIELD.parseOr(word, -1.0))
                .toArray();
        // A job that was swapped out has these records of its parts beside the one of the whole.
        if (field[STATUS] >= 2 && field[STATUS] <= 4) {
            return;
        }
        long load = (long) (field[REQUESTED] > 0 ? field[REQUESTED] : field[ALLOCATED]);
        records++;
        if (field[RUN_TIME] > 0 && load > 0) {
            Map<String, Object> task = Map.ofEntries(
                    Map.entry("id", "j" + (long) field[NUMBER]),
                    Map.entry("job", "user" + (long) field[USER]),
                    Map.entry("submit", field[SUBMIT]),
                    Map.entry("duration", field[RUN_TIME]),
                    Map.entry("estimate", Math.max(field[REQUESTED_TIME], field[RUN_TIME])),
                    Map.entry("load", load));
            Limits.add(tasks, reader.task(task, records), Limits.TASKS, "tasks");
        }
    }

    private Scenario scenario(Consumer<String> notes) {
        int processors = sizes.getOrDefault("procs", sizes.getOrDefault("nodes", 0));
        if (processors == 0) {
            throw new InvalidInputException("the log names no processor count; add a line such as '; MaxProcs: 128'");
        }
        tasks.removeIf(task -> task.options().values().get(Options.LOAD, 1) > processors);
        if (tasks.size() < records) {
            notes.accept("left out " + (records - tasks.size()) + " of " + records
                    + " records, which never ran or need more processors than there are");
        }
        Agent machine = new Agent("machine", Set.of("machine"), processors, processors, false);
        List<ScenarioAgent> agents = List.of(ScenarioAgent.plain(machine));
        return new Scenario(PolicyReader.defaults(), agents, List.of(), tasks, start, List.of()).checked();
    }
}

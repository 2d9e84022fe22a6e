package io.jenkins.plugins.fairlane.recording;

import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.report.record.RecordedRun;
import io.jenkins.plugins.fairlane.report.usage.DayTotals;
import io.jenkins.plugins.fairlane.report.usage.Entry;
import io.jenkins.plugins.fairlane.report.usage.Held;
import io.jenkins.plugins.fairlane.report.usage.Ledger;
import io.jenkins.plugins.fairlane.report.usage.Row;
import io.jenkins.plugins.fairlane.report.usage.Site;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.apache.commons.io.FileUtils;

/** Gives Fairlane the record of an organisation with 600 repositories, whose pull requests last a day. */
public final class BusyRecord {
    public static final int TEAMS = 200;

    private static final int DAY = 24 * 3600;
    private static final List<String> LABELS = List.of("linux", "linux-big", "windows", "mac", "docker", "gpu", "arm");

    private final Random random = new Random(1);
    private final int runsADay;
    private int builds;

    public BusyRecord(int runsADay) {
        this.runsADay = runsADay;
    }

    /** Today and yesterday go into the record, and the days before them into totals. */
    public void write(int days) throws IOException {
        Archive archive = Recorder.get().upToDate();
        for (int ago = days - 1; ago >= 0; ago--) {
            LocalDate day = Days.today().minusDays(ago);
            List<RecordLine> lines = linesOf(day);
            if (ago < 2) {
                archive.record.append(day, List.of());
                lines.forEach(Recorder.get()::note);
                Recorder.get().upToDate();
            } else {
                Entries entries = new Entries();
                List<Entry> runs = lines.stream()
                        .flatMap(line -> entries.of(line).stream())
                        .toList();
                List<Row> rows = new Ledger(runs, Set.of(), MoveLog.get().moves()).rows(any -> true);
                archive.totals.add(
                        day, DayTotals.of(rows, 0), FairlaneSettings.get().policy());
            }
        }
    }

    /** Fills the rest of the year with copies of the days that have totals. Returns the bytes of them all. */
    public static long repeatForAYear() throws IOException {
        TotalsFiles totals = Recorder.get().archive.totals;
        List<LocalDate> stored = totals.days();
        for (int ago = 2; ago <= TotalsFiles.DAYS; ago++) {
            Path file = totals.fileOf(Days.today().minusDays(ago));
            if (Files.notExists(file)) {
                Files.copy(totals.fileOf(stored.get(ago % stored.size())), file);
            }
        }
        return FileUtils.sizeOfDirectory(totals.folder.toFile());
    }

    private List<RecordLine> linesOf(LocalDate day) {
        List<RecordLine> lines = new ArrayList<>();
        double length = Math.min(DAY, SchedulerClock.get().now() - Days.startOf(day));
        while (lines.size() < runsADay) {
            int repository = random.nextInt(3 * TEAMS);
            String branch = random.nextInt(3) == 0 ? "main" : "PR-" + (4 * day.toEpochDay() + random.nextInt(4));
            String job = "acme/team%d-repo%d/%s".formatted(repository / 3, repository % 3, branch);
            String build = job + "#" + ++builds;
            double time = Days.startOf(day) + random.nextDouble() * (length - 7200);
            for (int block = random.nextInt(4); block >= 0; block--) {
                String label = LABELS.get((repository + block / 2) % LABELS.size());
                double started = time + Math.pow(600, random.nextDouble());
                double ended = started + 20 + random.nextInt(1000);
                Site site = new Site(label + random.nextInt(40), List.of(label), null, 1);
                RecordedRun run = new RecordedRun(
                        build + "/" + block,
                        lines.size(),
                        job,
                        "stage" + block,
                        build,
                        List.of(),
                        label,
                        null,
                        Map.of(),
                        null,
                        List.of("scm"),
                        time,
                        site.name(),
                        started,
                        ended,
                        Outcome.DONE,
                        RecordedRun.Details.NONE);
                lines.add(RecordLine.of(run).holding(new Held(1, List.of(), site)));
                time = ended;
            }
        }
        return lines;
    }
}

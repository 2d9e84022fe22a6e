package io.jenkins.plugins.fairlane.recording;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.jenkins.plugins.fairlane.controller.Format;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.controller.StoredFile;
import io.jenkins.plugins.fairlane.report.usage.Gap;
import io.jenkins.plugins.fairlane.report.usage.JobName;
import io.jenkins.plugins.fairlane.report.usage.Moves;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The gaps that nothing but a note made at the time can tell. */
final class GapFile {
    private static final int MOST_JOBS = 20_000;

    private final StoredFile<Contents> file;
    /** By what they say, whenever they were noted. */
    private final Map<Note, Note> notes = new LinkedHashMap<>();

    private boolean loaded;
    private boolean unsaved;

    GapFile(Path folder) {
        file = new StoredFile<>(
                folder.resolve("gaps.json"),
                Format.json(Contents.class, 1, new ObjectMapper()),
                "Usage no longer knows all the days that are incomplete");
    }

    /** @param gap whose last day is the last of all while it goes on */
    synchronized void add(Gap gap) {
        load();
        // Beyond the limit a gap concerns every job, and those are few, since they differ only in their days.
        String job = Optional.ofNullable(gap.job())
                .filter(any -> notes.size() < MOST_JOBS)
                .map(JobName::name)
                .orElse(null);
        double noted = job == null ? 0 : SchedulerClock.get().now();
        Note note = new Note(gap.cause(), gap.from().toString(), gap.to().toString(), job, noted);
        if (notes.putIfAbsent(note.undated(), note) == null) {
            unsaved = true;
        }
    }

    /** Ends those that go on. */
    synchronized void end(LocalDate day) {
        for (Gap gap : gaps()) {
            if (gap.to().equals(LocalDate.MAX)) {
                add(new Gap(gap.cause(), gap.from(), day));
            }
        }
        notes.values().removeIf(note -> note.to().equals(LocalDate.MAX.toString()));
    }

    /** Under the names that jobs have now. */
    synchronized List<Gap> gaps() {
        load();
        Moves moves = MoveLog.get().moves();
        return notes.values().stream().map(note -> note.toGap(moves)).toList();
    }

    synchronized boolean exists() {
        load();
        return file.exists();
    }

    synchronized void saveChanges() {
        if (unsaved) {
            save();
        }
    }

    synchronized void save() {
        load();
        LocalDate oldest = Days.today().minusDays(TotalsFiles.DAYS);
        notes.values().removeIf(note -> LocalDate.parse(note.to()).isBefore(oldest));
        unsaved = !file.write(new Contents(List.copyOf(notes.values())));
    }

    /** For when the file has been deleted. */
    synchronized void forget() {
        notes.clear();
        loaded = false;
        unsaved = false;
    }

    private void load() {
        if (!loaded) {
            loaded = true;
            file.read(stored -> List.copyOf(stored.gaps()))
                    .ifPresent(stored -> stored.forEach(note -> notes.put(note.undated(), note)));
        }
    }

    /** @param noted when the job bore that name */
    record Note(
            Gap.Cause cause,
            String from,
            String to,
            @Nullable String job,
            double noted) {
        /** One that lacks a part is damaged. */
        Note {
            Objects.requireNonNull(cause);
            from = LocalDate.parse(from).toString();
            to = LocalDate.parse(to).toString();
        }

        Note undated() {
            return new Note(cause, from, to, job, 0);
        }

        Gap toGap(Moves moves) {
            JobName present = job == null ? null : moves.follow(JobName.of(job), noted);
            return new Gap(cause, LocalDate.parse(from), LocalDate.parse(to), present);
        }
    }

    record Contents(List<Note> gaps) {}
}

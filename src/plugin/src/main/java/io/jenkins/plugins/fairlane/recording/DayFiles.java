package io.jenkins.plugins.fairlane.recording;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A folder with a file for each of the latest days. */
abstract class DayFiles {
    final Path folder;
    private final String ending;
    private final int daysKept;

    /** @param daysKept besides today */
    DayFiles(Path folder, String ending, int daysKept) {
        this.folder = folder;
        this.ending = ending;
        this.daysKept = daysKept;
    }

    Days kept(LocalDate today) {
        return new Days(today.minusDays(daysKept), LocalDate.MAX);
    }

    Path fileOf(LocalDate day) {
        return folder.resolve(day + ending);
    }

    /** Those that have a file, in order. */
    List<LocalDate> days() throws IOException {
        return daysWith("");
    }

    /** @param suffix a pattern for what follows the name of a day's file */
    List<LocalDate> daysWith(String suffix) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        Pattern name = Pattern.compile("(.*)" + Pattern.quote(ending) + suffix);
        try (Stream<Path> all = Files.list(folder)) {
            return all.map(file -> name.matcher(String.valueOf(file.getFileName())))
                    .filter(Matcher::matches)
                    .flatMap(match -> Days.read(match.group(1)).stream())
                    .sorted()
                    .toList();
        }
    }

    void prune(LocalDate today) throws IOException {
        for (LocalDate day : days()) {
            if (!kept(today).include(day)) {
                Files.delete(fileOf(day));
            }
        }
    }
}

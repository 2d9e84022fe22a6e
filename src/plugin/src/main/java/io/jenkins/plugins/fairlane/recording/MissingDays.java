package io.jenkins.plugins.fairlane.recording;

import io.jenkins.plugins.fairlane.report.usage.Gap;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/** Tells from the archive's notes, and from the days that have no file, what it lacks. */
final class MissingDays {
    private MissingDays() {}

    /** All but those that show only when totals are read. */
    static List<Gap> of(Archive archive, LocalDate today) throws IOException {
        List<Gap> gaps = new ArrayList<>();
        if (archive.days == 0) {
            gaps.add(new Gap(Gap.Cause.UNKNOWN, LocalDate.MIN, today));
            return gaps;
        }
        archive.gaps.gaps().forEach(gap -> gap.within(LocalDate.MIN, today).ifPresent(gaps::add));
        NavigableSet<LocalDate> recorded = new TreeSet<>(archive.totals.daysWritten());
        recorded.addAll(archive.record.days());
        LocalDate first = recorded.isEmpty() ? today : recorded.first();
        LocalDate oldest = today.minusDays(TotalsFiles.DAYS);
        // Each day on which Fairlane makes a pass has a file.
        for (LocalDate day = oldest; day.isBefore(today); day = day.plusDays(1)) {
            if (day.isAfter(first) && !recorded.contains(day)) {
                gaps.add(new Gap(Gap.Cause.OFF, day, day));
            }
        }
        List<Gap> ofPast = Rebuild.get().gaps(archive, first);
        ofPast.forEach(gap -> gap.within(oldest, today).ifPresent(gaps::add));
        LocalDate known = ofPast.stream().anyMatch(gap -> gap.cause() == Gap.Cause.UNREAD)
                ? oldest
                : Stream.concat(Stream.of(first), archive.rebuiltTotals.daysWritten().stream())
                        .reduce(today, BinaryOperator.minBy(Comparator.naturalOrder()));
        gaps.add(new Gap(Gap.Cause.UNKNOWN, LocalDate.MIN, (known.isAfter(oldest) ? known : oldest).minusDays(1)));
        return gaps;
    }
}

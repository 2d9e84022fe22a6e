package io.jenkins.plugins.fairlane.recording;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Lists;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.report.usage.DayTotals;
import io.jenkins.plugins.fairlane.report.usage.Gap;
import java.io.File;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Adds up days from their files, and remembers days and sums for as long as those files stay the same. */
final class ClosedDays {
    private static final int MOST_BYTES = 48 << 20;
    private static final int MOST_ROWS = 2 * TotalsFiles.MOST_ROWS;

    /** Files are added up so many at a time. Those of a longer period are not remembered one by one. */
    private static final int BATCH = 16;

    private final Cache<List<Source>, Sum> remembered = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .softValues()
            .maximumWeight(MOST_BYTES)
            .weigher((List<Source> sources, Sum sum) -> sum.totals().bytes() + Source.BYTES * sources.size())
            .build();

    /** One view at a time, so that several at once take no more memory, and find what the first has read. */
    synchronized Sum sum(List<Source> sources, Function<Source, Optional<DayTotals>> reader, Policy policy) {
        Sum known = remembered.getIfPresent(sources);
        if (known == null || known.foldedUnder() != null && !policy.equals(known.foldedUnder())) {
            known = sources.size() == 1 ? read(sources.get(0), reader) : addUp(sources, reader, policy);
            remembered.put(List.copyOf(sources), known);
        }
        return known;
    }

    private Sum addUp(List<Source> sources, Function<Source, Optional<DayTotals>> reader, Policy policy) {
        DayTotals totals = DayTotals.of(List.of(), 0);
        List<Gap> gaps = new ArrayList<>();
        boolean folded = false;
        for (List<Source> batch : Lists.partition(sources, BATCH)) {
            List<DayTotals> parts = new ArrayList<>(List.of(totals));
            for (Source source : batch) {
                Sum day = sources.size() > BATCH ? read(source, reader) : sum(List.of(source), reader, policy);
                parts.add(day.totals());
                gaps.addAll(day.gaps());
            }
            DayTotals whole = MoveLog.get().sum(parts);
            totals = whole.inAtMost(MOST_ROWS, policy);
            folded = folded || totals != whole;
        }
        return new Sum(totals, Gap.joined(gaps), folded ? policy : null);
    }

    private static Sum read(Source source, Function<Source, Optional<DayTotals>> reader) {
        Optional<DayTotals> totals = reader.apply(source);
        Optional<Gap.Cause> cause = totals.isEmpty()
                ? Optional.of(Gap.Cause.DAMAGED)
                : totals.filter(day -> !day.withoutJobs().isEmpty()).map(day -> Gap.Cause.TEAMS_ONLY);
        return new Sum(
                totals.orElseGet(() -> DayTotals.of(List.of(), 0)),
                cause.map(why -> new Gap(why, source.day(), source.day())).stream()
                        .toList(),
                null);
    }

    /** A day's file as it is now. */
    record Source(DayFiles files, LocalDate day, long size, long modified) {
        static final int BYTES = 100;

        static Source of(DayFiles files, LocalDate day) {
            File file = files.fileOf(day).toFile();
            return new Source(files, day, file.length(), file.lastModified());
        }
    }

    /** @param foldedUnder null unless rows had to be added up, which holds only for that policy */
    record Sum(DayTotals totals, List<Gap> gaps, @Nullable Policy foldedUnder) {}
}

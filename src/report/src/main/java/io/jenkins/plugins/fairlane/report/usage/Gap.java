package io.jenkins.plugins.fairlane.report.usage;

import io.jenkins.plugins.fairlane.report.words.Numbers;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Days of which something is missing.
 *
 * @param job the only one that it concerns; null if it may concern any
 */
public record Gap(
        Cause cause, LocalDate from, LocalDate to, @Nullable JobName job) {
    private static final int MOST_NAMED = 3;

    public Gap(Cause cause, LocalDate from, LocalDate to) {
        this(cause, from, to, null);
    }

    /** Its part between two days, both among them. */
    public Optional<Gap> within(LocalDate first, LocalDate last) {
        Gap part = new Gap(cause, from.isAfter(first) ? from : first, to.isBefore(last) ? to : last, job);
        return Optional.of(part).filter(any -> !part.from.isAfter(part.to));
    }

    /** As few as cover the same days for each cause, whatever their jobs. */
    public static List<Gap> joined(Collection<Gap> gaps) {
        List<Gap> joined = new ArrayList<>();
        for (Gap gap : gaps.stream()
                .sorted(Comparator.comparing(Gap::cause).thenComparing(Gap::from))
                .toList()) {
            Gap last = joined.isEmpty() ? null : joined.get(joined.size() - 1);
            if (last == null || last.cause != gap.cause || gap.from.toEpochDay() > last.to.toEpochDay() + 1) {
                joined.add(new Gap(gap.cause, gap.from, gap.to));
            } else if (gap.to.isAfter(last.to)) {
                joined.set(joined.size() - 1, new Gap(gap.cause, last.from, gap.to));
            }
        }
        return joined;
    }

    /** One for each cause. They name some of the jobs. */
    public static List<String> sentences(Collection<Gap> gaps) {
        Map<Cause, List<Gap>> byCause =
                gaps.stream().collect(Collectors.groupingBy(Gap::cause, TreeMap::new, Collectors.toList()));
        List<String> sentences = new ArrayList<>();
        byCause.forEach((cause, own) -> {
            List<String> days = joined(own).stream()
                    .map(gap -> gap.from.equals(gap.to) ? gap.from.toString() : gap.from + " to " + gap.to)
                    .toList();
            List<String> jobs = own.stream()
                    .flatMap(gap -> Stream.ofNullable(gap.job))
                    .map(JobName::name)
                    .distinct()
                    .sorted()
                    .toList();
            sentences.add(Numbers.few(days, MOST_NAMED) + ": " + cause.words
                    + (jobs.isEmpty() ? "" : " (" + Numbers.few(jobs, MOST_NAMED) + ")") + ".");
        });
        return sentences;
    }

    /** The plugin stores these names, and files for people have them in lower case. */
    public enum Cause {
        UNKNOWN("nothing is known of that time"),
        UNREAD("past builds have not been read yet"),
        DISCARDED("Jenkins may have discarded or lost builds before Fairlane read them"),
        OFF("Fairlane was off, or did not run"),
        LOST("the record has lost entries"),
        DAMAGED("the totals cannot be read"),
        TEAMS_ONLY("an earlier version kept only the teams of that time, and no jobs, pools or hours"),
        UNKNOWN_AGENTS("some tasks ran on agents of which no pool is known"),
        UNKNOWN_WAITS("Jenkins has not kept how long some tasks waited");

        final String words;

        Cause(String words) {
            this.words = words;
        }
    }
}

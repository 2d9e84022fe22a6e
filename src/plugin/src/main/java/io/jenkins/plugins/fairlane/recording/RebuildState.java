package io.jenkins.plugins.fairlane.recording;

import io.jenkins.plugins.fairlane.report.usage.Gap;
import io.jenkins.plugins.fairlane.report.words.Numbers;
import java.time.LocalDate;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * How far past builds have been read, as it is stored.
 *
 * @param until when the record begins
 * @param unreadBefore the builds that began before this wait for a request; null if the last year has none, as in
 *     version 1, which read them all
 * @param scan null unless one is under way
 */
record RebuildState(
        double until,
        int builds,
        int unreadable,
        @Nullable Double unreadBefore,
        @Nullable Scan scan) {

    /** Before the first scan, which reads the builds that began from a time on. */
    static RebuildState first(double until, double from) {
        return new RebuildState(until, 0, 0, null, null).scanning(from);
    }

    static String counts(int builds, int unreadable) {
        return "Builds read: " + Numbers.count(builds) + ". Skipped as unreadable: " + Numbers.count(unreadable) + ".";
    }

    /** No scan has to read the builds that began from then on, but for one that is under way. */
    double unreadUntil() {
        return unreadBefore == null ? until : unreadBefore;
    }

    /** An earlier version did not look for missing builds, so any that it has read may be incomplete. */
    Optional<Gap> unchecked(GapFile gaps) {
        return builds + unreadable == 0 || gaps.exists()
                ? Optional.empty()
                : Optional.of(new Gap(Gap.Cause.DISCARDED, LocalDate.MIN, Days.dayOf(until)));
    }

    RebuildState scanning(double from) {
        return with(new Scan(from, Map.of(), false, false));
    }

    RebuildState with(Scan next) {
        return new RebuildState(until, builds, unreadable, unreadBefore, next);
    }

    /**
     * @param reached by job, the lowest number of a build that has been read; 0 once the job is done. The scan
     *     changes it as it goes.
     * @param leavesOlder whether it has come upon a build of the last year that is too old for it
     */
    record Scan(double from, Map<String, Integer> reached, boolean leavesOlder, boolean writing) {
        Scan {
            reached = new ConcurrentHashMap<>(reached);
        }

        void rename(String job, String newName) {
            Optional.ofNullable(reached.remove(job)).ifPresent(number -> reached.put(newName, number));
        }
    }
}

package io.jenkins.plugins.fairlane.engine.policy;

import io.jenkins.plugins.fairlane.engine.input.Keys;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;

/** Comma-separated Ant-style patterns on a job's full name. Matching never backtracks more than once per wildcard. */
public record JobPatterns(List<List<String>> patterns) {
    static final JobPatterns NONE = new JobPatterns(List.of());
    private static final String ANY_FOLDERS = "**";
    static final JobPatterns ALL = new JobPatterns(List.of(List.of(ANY_FOLDERS)));

    static Optional<JobPatterns> parse(String text) {
        List<List<String>> patterns = Arrays.stream(text.split("[,;\\r\\n]"))
                .map(String::strip)
                .filter(pattern -> !pattern.isEmpty())
                .map(JobPatterns::segments)
                .toList();
        return patterns.isEmpty() || text.length() > Keys.LONGEST_TEXT
                ? Optional.empty()
                : Optional.of(new JobPatterns(patterns));
    }

    /** A multibranch project names the job of the branch release/1.0 release%2F1.0, and either spelling matches. */
    public boolean matches(String job) {
        return matches(job.split("/")) || job.contains("%2F") && matches(job.split("/|%2F"));
    }

    /** Each pattern on its own. */
    public List<JobPatterns> each() {
        return patterns.stream()
                .map(pattern -> new JobPatterns(List.of(pattern)))
                .toList();
    }

    private boolean matches(String[] path) {
        return patterns.stream()
                .anyMatch(pattern -> matches(
                        pattern.size(),
                        path.length,
                        at -> ANY_FOLDERS.equals(pattern.get(at)),
                        (at, position) -> segmentMatches(pattern.get(at), path[position])));
    }

    @Override
    public String toString() {
        return patterns.stream().map(pattern -> String.join("/", pattern)).collect(Collectors.joining(", "));
    }

    /** As in Ant, a trailing slash stands for everything below. */
    private static List<String> segments(String pattern) {
        return Arrays.stream((pattern.endsWith("/") ? pattern + ANY_FOLDERS : pattern).split("/"))
                .filter(segment -> !segment.isEmpty())
                .toList();
    }

    private static boolean segmentMatches(String pattern, String name) {
        return matches(
                pattern.length(),
                name.length(),
                at -> pattern.charAt(at) == '*',
                (at, position) -> pattern.charAt(at) == '?' || pattern.charAt(at) == name.charAt(position));
    }

    /** Wildcard matching over any two sequences: folders in a path, or letters in a name. */
    private static boolean matches(int patternLength, int length, IntPredicate wildcard, ItemMatch item) {
        int at = 0;
        int position = 0;
        int lastWildcard = -1;
        int resumeFrom = 0;
        while (position < length) {
            if (at < patternLength && wildcard.test(at)) {
                lastWildcard = at++;
                resumeFrom = position;
            } else if (at < patternLength && item.test(at, position)) {
                at++;
                position++;
            } else if (lastWildcard >= 0) {
                at = lastWildcard + 1;
                position = ++resumeFrom;
            } else {
                return false;
            }
        }
        while (at < patternLength && wildcard.test(at)) {
            at++;
        }
        return at == patternLength;
    }

    private interface ItemMatch {
        boolean test(int patternPosition, int position);
    }
}

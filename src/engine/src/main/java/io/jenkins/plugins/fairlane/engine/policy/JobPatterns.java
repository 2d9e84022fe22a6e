package io.jenkins.plugins.fairlane.engine.policy;

import io.jenkins.plugins.fairlane.engine.input.Keys;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Comma-separated Ant-style patterns on a job's full name. Matching never backtracks more than once per wildcard. */
public final class JobPatterns {
    static final JobPatterns NONE = new JobPatterns(List.of());
    private static final String ANY_FOLDERS = "**";
    static final JobPatterns ALL = new JobPatterns(List.of(List.of(ANY_FOLDERS)));

    private final List<List<String>> patterns;

    /** For each pattern, its text between wildcards and slashes. The last comes first, since jobs begin alike. */
    private final String[][] literals;

    private JobPatterns(List<List<String>> patterns) {
        this.patterns = patterns;
        literals = new String[patterns.size()][];
        for (int at = 0; at < literals.length; at++) {
            literals[at] = String.join("/", patterns.get(at)).split("[*?/]+");
            Collections.reverse(Arrays.asList(literals[at]));
        }
    }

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
        for (int at = 0; at < literals.length; at++) {
            if (hasAll(job, literals[at])
                    && (matches(patterns.get(at), job.split("/"))
                            || job.contains("%2F") && matches(patterns.get(at), job.split("/|%2F")))) {
                return true;
            }
        }
        return false;
    }

    /** The same for any part of a path, such as one of the stages around a block. */
    JobPatterns anywhere() {
        return new JobPatterns(patterns.stream()
                .map(pattern -> Stream.of(List.of(ANY_FOLDERS), pattern, List.of(ANY_FOLDERS))
                        .flatMap(List::stream)
                        .toList())
                .toList());
    }

    /** Each pattern on its own. */
    public List<JobPatterns> each() {
        return patterns.stream()
                .map(pattern -> new JobPatterns(List.of(pattern)))
                .toList();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof JobPatterns that && patterns.equals(that.patterns);
    }

    @Override
    public int hashCode() {
        return patterns.hashCode();
    }

    @Override
    public String toString() {
        return patterns.stream().map(pattern -> String.join("/", pattern)).collect(Collectors.joining(", "));
    }

    /** This rules out nearly every pair of a job and a pattern, and allocates nothing. */
    private static boolean hasAll(String job, String[] literals) {
        for (String literal : literals) {
            if (!job.contains(literal)) {
                return false;
            }
        }
        return true;
    }

    private static boolean matches(List<String> pattern, String[] path) {
        return matches(
                pattern.size(),
                path.length,
                at -> ANY_FOLDERS.equals(pattern.get(at)),
                (at, position) -> segmentMatches(pattern.get(at), path[position]));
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

package io.jenkins.plugins.fairlane.engine.input;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Agents' labels as one line: with spaces, commas or semicolons between them, and in quotes if they need it. */
public final class Labels {
    public static final Key<Set<String>> KEY = new Key<>(
            "labels", "labels with spaces between them, not a label expression", Labels::split, Key.Kind.LIST);

    private static final Pattern BARE = Pattern.compile("[^\\s!&|<>()\",;]{1,255}");
    private static final Pattern QUOTED_OR_BARE = Pattern.compile("\"([^\"]+)\"|([^\\s,;]+)");

    private Labels() {}

    /** Whether it can stand in an expression without quotes. */
    public static boolean isBare(String label) {
        return BARE.matcher(label).matches();
    }

    /** The line that {@link #KEY} reads. A label that holds a quote cannot be written, and is left out. */
    public static String join(Stream<String> labels) {
        return labels.filter(label -> !label.contains("\""))
                .map(label -> isBare(label) ? label : '"' + label + '"')
                .collect(Collectors.joining(" "));
    }

    private static Optional<Set<String>> split(String text) {
        Set<String> labels = new LinkedHashSet<>();
        Matcher word = QUOTED_OR_BARE.matcher(text);
        while (word.find()) {
            if (word.group(1) == null && !isBare(word.group(2))) {
                return Optional.empty();
            }
            labels.add(word.group(1) == null ? word.group(2) : word.group(1));
        }
        return labels.isEmpty() ? Optional.empty() : Optional.of(Collections.unmodifiableSet(labels));
    }
}

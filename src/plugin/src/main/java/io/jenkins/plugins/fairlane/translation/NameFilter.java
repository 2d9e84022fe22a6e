package io.jenkins.plugins.fairlane.translation;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A regular expression on a job's name, as patterns with * and ?.
 *
 * @param patterns none if it cannot be said so at all
 * @param exact otherwise they take more names than it does
 */
record NameFilter(List<String> patterns, boolean exact) {
    private static final NameFilter UNSAYABLE = new NameFilter(List.of(), false);
    private static final NameFilter EMPTY = new NameFilter(List.of(""), true);
    private static final NameFilter SOME_LETTER = new NameFilter(List.of("?"), false);
    private static final int MOST_PATTERNS = 32;

    /** A bar, or else a group, a class, an escape or a letter, with its quantifier. */
    private static final Pattern PIECE = Pattern.compile(
            "\\||(\\((?:\\?:)?+([^()]*+)\\)|\\[[^\\[\\]\\\\]++]|\\\\[dwsDWS\\W_]|[^\\\\()\\[*+?{])(?:([*+?]|\\{[\\d,]++})\\??+)?+");

    static NameFilter of(String expression) {
        List<NameFilter> alternatives = new ArrayList<>();
        NameFilter current = EMPTY;
        Matcher piece = PIECE.matcher(expression);
        for (int at = 0; at < expression.length(); at = piece.end()) {
            if (!piece.region(at, expression.length()).lookingAt()) {
                return UNSAYABLE;
            }
            if (piece.group(1) == null) {
                alternatives.add(current);
                current = EMPTY;
            } else {
                NameFilter once = piece.group(2) == null ? ofLetter(piece.group(1)) : of(piece.group(2));
                current = current.then(once.repeated(Objects.requireNonNullElse(piece.group(3), "")));
            }
        }
        alternatives.add(current);
        return alternatives.stream().reduce(NameFilter::or).orElseThrow();
    }

    private static NameFilter ofLetter(String letter) {
        if (letter.matches("[$^]")) {
            return EMPTY;
        }
        if (letter.matches("\\[.+|\\\\[a-zA-Z*?]|\\\\?[,;/]")) {
            return SOME_LETTER;
        }
        return new NameFilter(List.of(".".equals(letter) ? "?" : letter.replaceFirst("^\\\\", "")), true);
    }

    private NameFilter repeated(String quantifier) {
        NameFilter any = new NameFilter(List.of("*"), exact && patterns.equals(List.of("?")));
        return switch (quantifier) {
            case "" -> this;
            case "?" -> or(EMPTY);
            case "*" -> any;
            case "+" -> then(any);
            default -> new NameFilter(any.patterns, false);
        };
    }

    private NameFilter then(NameFilter next) {
        return from(patterns.stream().flatMap(first -> next.patterns.stream().map(second -> first + second)), next);
    }

    private NameFilter or(NameFilter other) {
        return from(Stream.concat(patterns.stream(), other.patterns.stream()), other);
    }

    private NameFilter from(Stream<String> combined, NameFilter other) {
        List<String> all = combined.map(pattern -> pattern.replaceAll("\\*+", "*"))
                .distinct()
                .toList();
        return patterns.isEmpty() || other.patterns.isEmpty() || all.size() > MOST_PATTERNS
                ? UNSAYABLE
                : new NameFilter(all, exact && other.exact);
    }
}

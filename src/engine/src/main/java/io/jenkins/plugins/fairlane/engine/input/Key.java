package io.jenkins.plugins.fairlane.engine.input;

import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A named value and what it accepts.
 *
 * @param parser gives nothing for text that is not acceptable
 */
public record Key<T>(String name, String accepts, Function<String, Optional<T>> parser) {
    private static final int LONGEST_QUOTE = 60;

    /** The value, or null if it is absent or blank. Numbers and booleans may arrive as text. */
    public @Nullable T parse(@Nullable Object value) {
        if (value == null) {
            return null;
        }
        if (value instanceof Map<?, ?> || value instanceof Collection<?>) {
            throw new InvalidInputException(name + " must be " + accepts + ", not a list or a mapping");
        }
        String text = value.toString().strip();
        if (text.isEmpty()) {
            return null;
        }
        return parser.apply(text)
                .orElseThrow(() -> new InvalidInputException(name + " must be " + accepts + ", not " + quote(text)));
    }

    /**
     * The value as a script or a YAML file would best give it: a number, a boolean or text, mostly of one line. A number that
     * was given by its name keeps it. Null if it is absent or blank.
     */
    public @Nullable Object literal(@Nullable Object value) {
        T parsed = parse(value);
        if (value == null || parsed == null) {
            return null;
        }
        String typed = value.toString().strip();
        boolean named = parsed instanceof Integer && Keys.decimal(typed).isEmpty();
        if (parsed instanceof Double number) {
            return Keys.wholeIfPossible(number);
        }
        if (parsed instanceof Boolean || parsed instanceof Integer && !named) {
            return parsed;
        }
        if (parsed instanceof Enum<?> choice) {
            return Keys.word(choice);
        }
        if (parsed instanceof Multiline) {
            return typed.replaceAll("\\R", "\n");
        }
        return (named || parsed instanceof Collection<?> ? typed : parsed.toString()).replaceAll("\\R", " ");
    }

    /** A value in which line breaks mean something. */
    public interface Multiline {}

    /** The same kind of value under another name. */
    public Key<T> named(String otherName) {
        return new Key<>(otherName, accepts, parser);
    }

    /** Users' text as it appears in a message, cut short if long. */
    public static String quote(String text) {
        return "'" + (text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text) + "'";
    }
}

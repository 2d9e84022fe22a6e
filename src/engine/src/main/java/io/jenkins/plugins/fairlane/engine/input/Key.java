package io.jenkins.plugins.fairlane.engine.input;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A named value and what it accepts.
 *
 * @param parser gives nothing for text that is not acceptable
 * @param choices all that it accepts, if a form can list that
 * @param title what a form calls it; unless one is given, maxLoad is "Maximum load"
 * @param fallback its default, if it has one
 * @param unset what a form says of it while it is not set
 */
public record Key<T>(
        String name,
        String accepts,
        Function<String, Optional<T>> parser,
        Kind kind,
        List<String> choices,
        String title,
        @Nullable T fallback,
        String unset) {
    private static final int LONGEST_QUOTE = 60;

    public Key(String name, String accepts, Function<String, Optional<T>> parser) {
        this(name, accepts, parser, Kind.TEXT);
    }

    public Key(String name, String accepts, Function<String, Optional<T>> parser, Kind kind, String... choices) {
        this(name, accepts, parser, kind, List.of(choices), titleOf(name), null, "");
    }

    /** The value, or null if it is absent or blank. Numbers and booleans may arrive as text. */
    public @Nullable T parse(@Nullable Object value) {
        String text = text(value);
        if (text.isEmpty()) {
            return null;
        }
        return parser.apply(text).orElseThrow(() -> refusal(" must be " + accepts + ", not " + quote(text)));
    }

    public T parseOr(@Nullable Object value, T ifBlank) {
        return Objects.requireNonNullElse(parse(value), ifBlank);
    }

    /** The value, or nothing if it is absent or wrong. */
    public Optional<T> ifAcceptable(@Nullable Object value) {
        try {
            return Optional.ofNullable(parse(value));
        } catch (InvalidInputException fault) {
            return Optional.empty();
        }
    }

    /**
     * The value as a script or a YAML file would best give it: a number, a boolean or text, mostly of one line. A number that
     * was given by its name keeps it. Null if it is absent or blank.
     */
    public @Nullable Object literal(@Nullable Object value) {
        T parsed = parse(value);
        if (parsed == null) {
            return null;
        }
        String typed = text(value);
        boolean named = parsed instanceof Integer && Keys.decimal(typed).isEmpty();
        if (parsed instanceof Double number && number % 1 == 0) {
            // So that it is printed without a fraction.
            return number.longValue();
        }
        if (parsed instanceof Double || parsed instanceof Boolean || parsed instanceof Integer && !named) {
            return parsed;
        }
        if (kind == Kind.LINES) {
            return typed.replaceAll("\\R", "\n");
        }
        return (named || parsed instanceof Collection<?> ? typed : Keys.spell(parsed)).replaceAll("\\R", " ");
    }

    /** The same kind of value under another name. */
    public Key<T> named(String otherName) {
        return new Key<>(otherName, accepts, parser, kind, choices, titleOf(otherName), fallback, unset);
    }

    public Key<T> titled(String otherTitle) {
        return new Key<>(name, accepts, parser, kind, choices, otherTitle, fallback, unset);
    }

    public Key<T> byDefault(T value) {
        return new Key<>(name, accepts, parser, kind, choices, title, value, Keys.spell(value));
    }

    public Key<T> whileUnset(String words) {
        return new Key<>(name, accepts, parser, kind, choices, title, fallback, words);
    }

    /** @param words what follows this key in the message: text, and other keys */
    public InvalidInputException refusal(Object... words) {
        return new InvalidInputException(
                this, Stream.concat(Stream.of(this), Stream.of(words)).toArray());
    }

    public InvalidInputException missing() {
        return refusal(" is missing; it must be " + accepts);
    }

    /** Users' text as it appears in a message, cut short if long. */
    public static String quote(String text) {
        return "'" + (text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text) + "'";
    }

    private static String titleOf(String name) {
        String words = name.replaceFirst("^(max|min)", "$1imum").replaceAll("\\p{Upper}", " $0");
        return Character.toUpperCase(words.charAt(0)) + words.substring(1).toLowerCase(Locale.ROOT);
    }

    private String text(@Nullable Object value) {
        if (!(value instanceof Map<?, ?> || value instanceof Collection<?>)) {
            return value == null ? "" : value.toString().strip();
        }
        if (value instanceof Map<?, ?> mapping && kind == Kind.PAIRS) {
            // A name with a blank value is left out, as a blank value is everywhere.
            return mapping.entrySet().stream()
                    .filter(pair -> !Objects.toString(pair.getValue(), "").isBlank())
                    .map(pair -> pair.getKey() + ": " + pair.getValue())
                    .collect(Collectors.joining(", "));
        }
        if (value instanceof Collection<?> items
                && List.of(Kind.LIST, Kind.LINES, Kind.PAIRS).contains(kind)) {
            return items.stream()
                    .map(this::text)
                    .filter(item -> !item.isEmpty())
                    .collect(Collectors.joining(kind == Kind.LINES ? "\n" : ", "));
        }
        throw refusal(" must be " + accepts + ", not a list or a mapping");
    }

    /** How a value is written. */
    public enum Kind {
        TEXT,
        WHOLE_NUMBER,
        NUMBER,
        FLAG,
        /** Text with commas in it, or a list. */
        LIST,
        /** Text in which line breaks mean something, or a list. */
        LINES,
        /** Text such as "name: value, name: value", a mapping or a list. */
        PAIRS
    }
}

package io.jenkins.plugins.fairlane.engine.input;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The kinds of value that settings, options and scenarios are made of. */
public final class Keys {
    public static final int LARGEST_COUNT = 1_000_000_000;
    public static final int LONGEST_TEXT = 10_000;
    /** Far beyond any calendar date, yet small enough for sums of times to stay exact to a millisecond. */
    private static final double MOST_SECONDS = 1e11;

    private static final Pattern DECIMAL =
            Pattern.compile("[+-]?(\\d{1,30}(\\.\\d{0,30})?|\\.\\d{1,30})([eE][+-]?\\d{1,3})?");

    private Keys() {}

    public static Key<String> text(String name) {
        return new Key<>(
                name,
                "text of at most " + LONGEST_TEXT + " characters",
                text -> Optional.of(text).filter(given -> given.length() <= LONGEST_TEXT));
    }

    /** Names with commas, semicolons or line breaks between them, or a list. */
    public static Key<Set<String>> names(String name, String accepts) {
        Function<String, Optional<Set<String>>> parser = text -> {
            Set<String> names = new LinkedHashSet<>(List.of(text.split("\\s*[,;\\r\\n]\\s*")));
            names.remove("");
            return names.isEmpty() ? Optional.empty() : Optional.of(Collections.unmodifiableSet(names));
        };
        return new Key<>(
                name,
                accepts,
                text -> text.length() > LONGEST_TEXT ? Optional.empty() : parser.apply(text),
                Key.Kind.LIST);
    }

    public static Key<Boolean> flag(String name) {
        return new Key<>(name, "true or false", Keys::truth, Key.Kind.FLAG, "true", "false");
    }

    public static Key<Integer> count(String name, int least) {
        return new Key<>(
                name,
                "a whole number from " + least + " to " + LARGEST_COUNT,
                text -> wholeNumber(text, least, LARGEST_COUNT),
                Key.Kind.WHOLE_NUMBER);
    }

    /** A count that is the largest int while it is not set. */
    public static Key<Integer> limit(String name, int least) {
        return count(name, least).byDefault(Integer.MAX_VALUE).whileUnset("no limit");
    }

    public static Key<Double> seconds(String name) {
        return number(name, "a number of seconds from 0 to 1e11", 0, MOST_SECONDS);
    }

    public static Key<Double> positiveSeconds(String name) {
        return number(name, "a number of seconds above 0, up to 1e11", Double.MIN_VALUE, MOST_SECONDS);
    }

    public static Key<Double> number(String name, double least, double most) {
        return number(name, "a number from " + plain(least) + " to " + plain(most), least, most);
    }

    /** In any letter case. */
    public static Key<ZoneId> zone(String name) {
        return new Key<>(name, "a time zone such as Europe/Berlin or UTC", text -> {
            String id = ZoneId.getAvailableZoneIds().stream()
                    .filter(text::equalsIgnoreCase)
                    .findFirst()
                    .orElse(text.toUpperCase(Locale.ROOT));
            try {
                return Optional.of(ZoneId.of(id, ZoneId.SHORT_IDS));
            } catch (DateTimeException unknown) {
                return Optional.empty();
            }
        });
    }

    /** One of an enum's constants, in any letter case, with hyphens or spaces for underscores. */
    public static <E extends Enum<E>> Key<E> choice(String name, Class<E> type) {
        List<E> choices = List.of(type.getEnumConstants());
        String[] words = choices.stream().map(Keys::word).toArray(String[]::new);
        // YAML 1.1 reads an unquoted off as false.
        Function<String, Optional<E>> parser = text -> choices.stream()
                .filter(choice -> Fields.fold(choice.name()).equals(Fields.fold("false".equals(text) ? "off" : text)))
                .findFirst();
        return new Key<>(name, "one of " + String.join(", ", words), parser, Key.Kind.TEXT, words);
    }

    /** A choice as people write it. */
    public static String word(Enum<?> choice) {
        return choice.name().toLowerCase(Locale.ROOT);
    }

    /** A number as people write it: no exponent and no trailing zeros. */
    public static String plain(double value) {
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }

    /** Any value as people write it. */
    public static String spell(Object value) {
        if (value instanceof Enum<?> choice) {
            return word(choice);
        }
        return value instanceof Double number ? plain(number) : value.toString();
    }

    public static Optional<Integer> wholeNumber(String text, int least, int most) {
        return decimal(text, least, most).filter(value -> value % 1 == 0).map(Double::intValue);
    }

    public static Optional<Double> decimal(String text, double least, double most) {
        return decimal(text).filter(value -> value >= least && value <= most);
    }

    public static Optional<Double> decimal(String text) {
        // Adding zero turns a typed "-0" into 0, which would otherwise sort before it.
        return DECIMAL.matcher(text).matches() ? Optional.of(Double.parseDouble(text) + 0.0) : Optional.empty();
    }

    private static Key<Double> number(String name, String accepts, double least, double most) {
        return new Key<>(name, accepts, text -> decimal(text, least, most), Key.Kind.NUMBER);
    }

    private static Optional<Boolean> truth(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> Optional.of(true);
            case "false", "no", "off" -> Optional.of(false);
            default -> Optional.empty();
        };
    }
}

package io.jenkins.plugins.fairlane.engine.policy;

import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** So much of each of some named resources. Of any other, it has none. */
public final class Amounts {
    public static final Amounts NONE = new Amounts(Map.of());

    public static final Key<Amounts> KEY = new Key<>(
                    "resources",
                    "names with whole numbers, each name once, such as matlab: 1, emulator: 2",
                    Amounts::parse,
                    Key.Kind.PAIRS)
            .titled("Resources")
            .byDefault(NONE);

    static final String NAME = "[\\p{L}\\p{N}][\\p{L}\\p{N}_.-]{0,63}";

    private static final Pattern PAIR =
            Pattern.compile("['\"]?(" + NAME + ")['\"]?(?:(?:\\s*+[:=]\\s*+|\\s++)(\\S+))?");

    /** Arrays, since a pass asks these thousands of times and they seldom have more than two entries. */
    private final String[] names;

    private final long[] amounts;

    public Amounts(Map<String, Long> byName) {
        names = byName.keySet().stream().sorted().map(String::intern).toArray(String[]::new);
        amounts = Arrays.stream(names).mapToLong(byName::get).toArray();
    }

    private Amounts(String[] names, long[] amounts) {
        this.names = names;
        this.amounts = amounts;
    }

    public boolean isEmpty() {
        return names.length == 0;
    }

    /** In alphabetical order. */
    public List<String> names() {
        return List.of(names);
    }

    public Map<String, Long> byName() {
        return Arrays.stream(names).collect(Collectors.toMap(name -> name, this::of, Long::sum, TreeMap::new));
    }

    public long of(String name) {
        for (int at = 0; at < names.length; at++) {
            if (names[at].equals(name)) {
                return amounts[at];
            }
        }
        return 0;
    }

    /** These amounts, and the outer ones of all other names. */
    public Amounts orElse(Amounts outer) {
        if (outer.isEmpty()) {
            return this;
        }
        Map<String, Long> all = outer.byName();
        all.putAll(byName());
        return new Amounts(all);
    }

    public Amounts plus(Amounts other) {
        if (isEmpty() || other.isEmpty()) {
            return isEmpty() ? other : this;
        }
        return (Arrays.equals(names, other.names) ? this : orElse(other)).changed(name -> of(name) + other.of(name));
    }

    /** What is left of each, if anything. */
    public Amounts minus(Amounts other) {
        return other.isEmpty() ? this : changed(name -> of(name) - other.of(name));
    }

    /** Those above 0 that have such a name. */
    public Amounts only(Predicate<String> wanted) {
        return isEmpty() ? NONE : changed(name -> wanted.test(name) ? of(name) : 0);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || other instanceof Amounts that
                        && Arrays.equals(amounts, that.amounts)
                        && Arrays.equals(names, that.names);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(names) + Arrays.hashCode(amounts);
    }

    /** As {@link #KEY} reads it. */
    @Override
    public String toString() {
        return Arrays.stream(names).map(name -> name + ": " + of(name)).collect(Collectors.joining(", "));
    }

    /** Without those that are then not above 0. */
    private Amounts changed(ToLongFunction<String> amount) {
        long[] after = new long[names.length];
        boolean allStay = true;
        for (int at = 0; at < names.length; at++) {
            after[at] = amount.applyAsLong(names[at]);
            allStay &= after[at] > 0;
        }
        if (allStay) {
            return Arrays.equals(after, amounts) ? this : new Amounts(names, after);
        }
        return names.length == 1
                ? NONE
                : new Amounts(Arrays.stream(names)
                        .filter(name -> amount.applyAsLong(name) > 0)
                        .collect(Collectors.toMap(name -> name, amount::applyAsLong)));
    }

    /** A name alone asks for one. Brackets are dropped, since people copy a Jenkinsfile's map into a form. */
    private static Optional<Amounts> parse(String text) {
        if (text.length() > Keys.LONGEST_TEXT) {
            return Optional.empty();
        }
        Map<String, Long> amounts = new TreeMap<>();
        for (String part : text.replaceAll("^[\\[{]|[]}]$", "").split("[,;\\r\\n]")) {
            Matcher pair = PAIR.matcher(part.strip());
            Optional<Integer> amount = pair.matches()
                    ? Keys.wholeNumber(Objects.requireNonNullElse(pair.group(2), "1"), 0, Keys.LARGEST_COUNT)
                    : Optional.empty();
            if (!part.isBlank()
                    && (amount.isEmpty()
                            || amounts.put(pair.group(1).toLowerCase(Locale.ROOT), (long) amount.get()) != null)) {
                return Optional.empty();
            }
        }
        return amounts.isEmpty() ? Optional.empty() : Optional.of(new Amounts(amounts));
    }
}

package io.jenkins.plugins.fairlane.engine.policy;

import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** So much of each of some named resources. Of any other, it has none. */
public record Amounts(Map<String, Long> byName) {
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

    public Amounts {
        byName = Collections.unmodifiableMap(new TreeMap<>(byName));
    }

    public boolean isEmpty() {
        return this == NONE || byName.isEmpty();
    }

    /** In alphabetical order. */
    public Set<String> names() {
        return byName.keySet();
    }

    public long of(String name) {
        return byName.getOrDefault(name, 0L);
    }

    /** These amounts, and the outer ones of all other names. */
    public Amounts orElse(Amounts outer) {
        return isEmpty() ? outer : outer.merge(this, (further, nearer) -> nearer);
    }

    public Amounts plus(Amounts other) {
        return merge(other, Long::sum);
    }

    /** What is left of each, if anything. */
    public Amounts minus(Amounts other) {
        if (other.isEmpty()) {
            return this;
        }
        Map<String, Long> left = new TreeMap<>(byName);
        left.replaceAll((name, amount) -> amount - other.of(name));
        return new Amounts(left).only(name -> true);
    }

    /** Those above 0 that have such a name. */
    public Amounts only(Predicate<String> wanted) {
        if (isEmpty()) {
            return NONE;
        }
        Map<String, Long> kept = new TreeMap<>(byName);
        kept.entrySet().removeIf(amount -> amount.getValue() <= 0 || !wanted.test(amount.getKey()));
        return kept.isEmpty() ? NONE : new Amounts(kept);
    }

    /** As {@link #KEY} reads it. */
    @Override
    public String toString() {
        return byName.entrySet().stream()
                .map(amount -> amount.getKey() + ": " + amount.getValue())
                .collect(Collectors.joining(", "));
    }

    private Amounts merge(Amounts other, BinaryOperator<Long> ofBoth) {
        if (other.isEmpty()) {
            return this;
        }
        Map<String, Long> all = new TreeMap<>(byName);
        other.byName.forEach((name, amount) -> all.merge(name, amount, ofBoth));
        return new Amounts(all);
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

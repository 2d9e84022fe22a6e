package io.jenkins.plugins.fairlane.status;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Keeps amounts by name within a bound. Those that stay keep their order, and the earlier of equal ones stay. */
final class Largest {
    private Largest() {}

    static Map<String, Double> of(Map<String, Double> amounts, int most) {
        if (amounts.size() <= most) {
            return amounts;
        }
        Set<String> names = amounts.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .limit(most)
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
        Map<String, Double> kept = new LinkedHashMap<>(amounts);
        kept.keySet().retainAll(names);
        return kept;
    }

    /** The same, with the sum of the others under one of the names. */
    static Map<String, Double> withRest(Map<String, Double> amounts, int most, String rest) {
        if (amounts.size() <= most) {
            return amounts;
        }
        Map<String, Double> named = new LinkedHashMap<>(amounts);
        named.remove(rest);
        Map<String, Double> kept = of(named, most - 1);
        kept.put(rest, sum(amounts) - sum(kept));
        return kept;
    }

    static double sum(Map<String, Double> amounts) {
        return amounts.values().stream().mapToDouble(Double::doubleValue).sum();
    }
}

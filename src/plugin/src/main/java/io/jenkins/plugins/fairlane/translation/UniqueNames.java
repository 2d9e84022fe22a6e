package io.jenkins.plugins.fairlane.translation;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** Makes names for resources and pools from Throttle's, which allows any text and tells letter cases apart. */
final class UniqueNames {
    private static final int LONGEST_NAME = 56;

    private final Set<String> names = new HashSet<>();

    String unique(String title) {
        String word = title.toLowerCase(Locale.ROOT)
                .replaceAll("[^\\p{L}\\p{N}_.-]+", "-")
                .replaceAll("^[_.-]+|-+$", "");
        String stem = word.isEmpty()
                ? "category"
                : word.codePoints()
                        .limit(LONGEST_NAME)
                        .mapToObj(Character::toString)
                        .collect(Collectors.joining());
        String name = stem;
        for (int number = 2; !names.add(name); number++) {
            name = stem + "-" + number;
        }
        return name;
    }
}

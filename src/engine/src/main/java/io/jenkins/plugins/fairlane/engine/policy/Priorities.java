package io.jenkins.plugins.fairlane.engine.policy;

import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Priorities run from 1, which goes first, to 1000. The first five have names. */
public final class Priorities {
    public static final int BEST = 1;
    public static final int WORST = 1000;
    public static final List<String> NAMES = List.of("urgent", "high", "normal", "low", "background");

    private Priorities() {}

    static Key<Integer> key(String name) {
        String accepts = "a whole number from " + BEST + " to " + WORST + ", or one of " + String.join(", ", NAMES);
        return new Key<>(name, accepts, text -> {
            int position = NAMES.indexOf(text.toLowerCase(Locale.ROOT));
            return position >= 0 ? Optional.of(BEST + position) : Keys.wholeNumber(text, BEST, WORST);
        });
    }

    /** Such as "2 (high)", or "40". */
    public static String describe(int priority) {
        return priority >= BEST && priority <= NAMES.size()
                ? priority + " (" + NAMES.get(priority - BEST) + ")"
                : String.valueOf(priority);
    }
}

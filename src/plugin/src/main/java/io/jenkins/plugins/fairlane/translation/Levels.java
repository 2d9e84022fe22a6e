package io.jenkins.plugins.fairlane.translation;

import io.jenkins.plugins.fairlane.engine.policy.Priorities;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Priority Sorter's scale, from 1 to its count. */
record Levels(int count, int byDefault) {
    private static final int NORMAL = Priorities.NAMES.indexOf("normal") + Priorities.BEST;

    /** A strategy's value outside the scale is passed over. */
    boolean has(int level) {
        return level > 0 && level <= count;
    }

    /**
     * Fairlane's priority for each level in use, and for the default. Where the order allows it the default becomes normal,
     * so that the other names lie on the right side of it.
     *
     * @param keepNumbers whether they are given elsewhere too
     */
    Map<Integer, Integer> toPriorities(Set<Integer> used, boolean keepNumbers, Translation translation) {
        List<Integer> levels = Stream.concat(used.stream(), Stream.of(byDefault))
                .distinct()
                .sorted()
                .toList();
        int first = NORMAL - levels.indexOf(byDefault);
        boolean renumber = byDefault != NORMAL && !keepNumbers && first >= Priorities.BEST;
        Map<Integer, Integer> priorities = new TreeMap<>();
        for (int at = 0; at < levels.size(); at++) {
            int wanted = renumber ? first + at : levels.get(at);
            priorities.put(levels.get(at), Math.max(Priorities.BEST, Math.min(Priorities.WORST, wanted)));
        }
        if (renumber) {
            translation.say(
                    Remark.Kind.NEVER,
                    "Priorities keep their order but get new numbers, so that the default is normal: "
                            + levels.stream()
                                    .map(level -> level + " becomes " + Priorities.describe(priorities.get(level)))
                                    .collect(Collectors.joining(", ")));
        } else if (byDefault != NORMAL) {
            translation.say(
                    Remark.Kind.LATER,
                    "The names urgent, high, normal, low and background stand for 1 to 5, while the default priority stays "
                            + byDefault + ". So "
                            + (byDefault > Priorities.NAMES.size()
                                    ? "even background goes before every default build"
                                    : "normal is not the default")
                            + ": have Jenkinsfiles give numbers");
        }
        if (new HashSet<>(priorities.values()).size() < levels.size() || keepNumbers && count > Priorities.WORST) {
            translation.say(
                    Remark.Kind.NOW,
                    "Fairlane's priorities run from 1 to " + Priorities.WORST
                            + ", so levels beyond those are no longer told apart");
        }
        return priorities;
    }
}

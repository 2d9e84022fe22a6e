package io.jenkins.plugins.fairlane.report.usage;

import io.jenkins.plugins.fairlane.engine.input.Keys;
import java.util.List;
import java.util.Map;

/**
 * What one group came to in one period.
 *
 * @param cost of its hours in the pools that have a price; not a number if it has none there
 * @param gaps why some of this is incomplete, and which part
 */
public record Figures(Grouping by, Totals totals, double cost, Map<Gap.Cause, Part> gaps) {

    boolean isIncomplete(Part part) {
        return gaps.containsValue(Part.ALL) || gaps.containsValue(part);
    }

    /** As files name them. */
    List<String> causes() {
        return gaps.keySet().stream().map(Keys::word).toList();
    }

    /** The figures that a gap can concern on their own. */
    public enum Part {
        ALL,
        TIMES,
        COST
    }
}

package io.jenkins.plugins.fairlane.engine.policy;

import io.jenkins.plugins.fairlane.engine.input.Keys;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;

/** FlexPrio's U_bound: how often a blocked task may be overtaken, as a count or as a percentage of the queue. */
public record UpperBound(BigDecimal amount, boolean percentage) {
    public static final UpperBound ZERO = count(0);

    public static UpperBound count(int overtakes) {
        return new UpperBound(BigDecimal.valueOf(overtakes), false);
    }

    static Optional<UpperBound> parse(String text) {
        if (!text.endsWith("%")) {
            return Keys.wholeNumber(text, 0, Keys.LARGEST_COUNT).map(UpperBound::count);
        }
        return Keys.decimal(text.substring(0, text.length() - 1).strip(), 0, 100)
                .map(percent -> new UpperBound(new BigDecimal(Keys.plain(percent)), true));
    }

    /** The overtakes allowed for a task that was first blocked in a queue of this length. */
    public int overtakesAllowed(int queueLength) {
        if (!percentage) {
            return amount.intValue();
        }
        return amount.multiply(BigDecimal.valueOf(queueLength))
                .movePointLeft(2)
                .setScale(0, RoundingMode.CEILING)
                .intValue();
    }

    @Override
    public String toString() {
        return amount.toPlainString() + (percentage ? "%" : "");
    }
}

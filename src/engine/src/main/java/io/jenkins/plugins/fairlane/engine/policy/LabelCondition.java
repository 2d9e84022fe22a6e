package io.jenkins.plugins.fairlane.engine.policy;

import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.LabelExpression;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A rule's label. It holds for a task whose own label allows no agent that this does not. Any thread may ask. */
public final class LabelCondition {
    /** Every choice among a task's labels is tried. With more, it is taken to allow other agents. */
    private static final int MOST_NAMES = 10;

    private static final int MOST_ANSWERS = 200;

    private final String expression;
    private final Predicate<Set<String>> test;
    private final List<String> names;
    private final Map<String, Boolean> answers = new HashMap<>();

    LabelCondition(String expression) {
        this.expression = expression;
        this.test = LabelExpression.parse(expression);
        this.names = LabelExpression.names(expression).toList();
    }

    synchronized boolean holdsFor(String label) {
        if (names.stream().noneMatch(label::contains)) {
            return false;
        }
        if (answers.size() > MOST_ANSWERS) {
            answers.clear();
        }
        return answers.computeIfAbsent(label, this::followsFrom);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof LabelCondition that && expression.equals(that.expression);
    }

    @Override
    public int hashCode() {
        return expression.hashCode();
    }

    private boolean followsFrom(String label) {
        try {
            return expression.equals(label) || followsFrom(LabelExpression.parse(label), LabelExpression.names(label));
        } catch (InvalidInputException noExpression) {
            // Jenkins takes such a text as one label.
            return test.test(Set.of(label));
        }
    }

    private boolean followsFrom(Predicate<Set<String>> asked, Stream<String> itsNames) {
        List<String> all = Stream.concat(names.stream(), itsNames).distinct().toList();
        return all.size() <= MOST_NAMES
                && IntStream.range(0, 1 << all.size())
                        .mapToObj(choice -> IntStream.range(0, all.size())
                                .filter(at -> (choice >> at & 1) == 1)
                                .mapToObj(all::get)
                                .collect(Collectors.toSet()))
                        .noneMatch(asked.and(test.negate()));
    }
}

package io.jenkins.plugins.fairlane.engine.input;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parses Jenkins' label expressions, for scenarios and for preferences. In Jenkins, a task's own label is not parsed here. */
public final class LabelExpression {
    private static final int MOST_TOKENS = 500;
    private static final int MOST_NAMES_TRIED = 8;
    /** Loosest first. */
    private static final List<String> OPERATORS = List.of("<->", "->", "||", "&&");

    private static final Pattern TOKEN =
            Pattern.compile("\"[^\"]*\"|<->|->|&&|\\|\\||[!()]|[^\\s!()&|<>\"]+?(?=->|[\\s!()&|<>\"]|$)|\\S");
    private static final Pattern BARE_NAME = Pattern.compile("[^!()&|<>\"]+");

    private final String text;
    private final Deque<String> tokens = new ArrayDeque<>();

    private LabelExpression(String text) {
        this.text = text;
        TOKEN.matcher(text).results().forEach(token -> tokens.add(token.group()));
        if (tokens.size() > MOST_TOKENS) {
            throw fault("it has more than " + MOST_TOKENS + " names and operators");
        }
    }

    /** A test of an agent's labels. An empty expression accepts any. */
    public static Predicate<Set<String>> parse(String text) {
        LabelExpression parser = new LabelExpression(text);
        if (parser.tokens.isEmpty()) {
            return labels -> true;
        }
        Predicate<Set<String>> expression = parser.binary(0);
        if (!parser.tokens.isEmpty()) {
            throw parser.fault("an operator such as && is missing before " + Key.quote(parser.tokens.element()));
        }
        return expression;
    }

    /** An expression, as it was written. */
    public static Key<String> key(String name) {
        return new Key<>(name, "a label or a label expression, such as ssd && !spot", text -> {
            try {
                parse(text);
                return Optional.of(text).filter(given -> given.length() <= Keys.LONGEST_TEXT);
            } catch (InvalidInputException fault) {
                return Optional.empty();
            }
        });
    }

    /** The labels that an expression mentions. */
    public static Stream<String> names(String text) {
        return new LabelExpression(text)
                .tokens.stream().map(LabelExpression::name).filter(Objects::nonNull);
    }

    /** Whether no agent without any of these labels matches. False if the expression is too long to tell. */
    public static boolean needsAnyOf(String text, List<String> labels) {
        if (labels.stream().noneMatch(text::contains)) {
            return false;
        }
        try {
            List<String> others = names(text)
                    .filter(name -> !labels.contains(name))
                    .distinct()
                    .toList();
            Predicate<Set<String>> expression = parse(text);
            return others.size() <= MOST_NAMES_TRIED
                    && IntStream.range(0, 1 << others.size())
                            .mapToObj(choice -> others.stream()
                                    .filter(name -> (choice >> others.indexOf(name) & 1) == 1)
                                    .collect(Collectors.toSet()))
                            .noneMatch(expression);
        } catch (InvalidInputException notParsed) {
            return labels.contains(text);
        }
    }

    /** Null for an operator. */
    private static @Nullable String name(String token) {
        if (token.length() > 1 && token.startsWith("\"")) {
            return token.substring(1, token.length() - 1);
        }
        return BARE_NAME.matcher(token).matches() ? token : null;
    }

    private Predicate<Set<String>> binary(int level) {
        if (level == OPERATORS.size()) {
            return term();
        }
        Predicate<Set<String>> expression = binary(level + 1);
        while (OPERATORS.get(level).equals(tokens.peek())) {
            expression = combine(expression, tokens.remove(), binary(level + 1));
        }
        return expression;
    }

    private static Predicate<Set<String>> combine(
            Predicate<Set<String>> left, String operator, Predicate<Set<String>> right) {
        return switch (operator) {
            case "&&" -> left.and(right);
            case "||" -> left.or(right);
            case "->" -> left.negate().or(right);
            default -> labels -> left.test(labels) == right.test(labels);
        };
    }

    private Predicate<Set<String>> term() {
        String token = tokens.poll();
        if (token == null) {
            throw fault("it ends where a label should follow");
        }
        if ("!".equals(token)) {
            return term().negate();
        }
        if ("(".equals(token)) {
            Predicate<Set<String>> inner = binary(0);
            if (!")".equals(tokens.poll())) {
                throw fault("a closing bracket is missing");
            }
            return inner;
        }
        String name = name(token);
        if (name == null) {
            throw fault(Key.quote(token) + " stands where a label should");
        }
        return labels -> labels.contains(name);
    }

    private InvalidInputException fault(String cause) {
        return new InvalidInputException("label " + Key.quote(text) + " is not a label expression: " + cause);
    }
}

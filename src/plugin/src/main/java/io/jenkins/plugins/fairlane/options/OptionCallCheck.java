package io.jenkins.plugins.fairlane.options;

import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.codehaus.groovy.ast.ASTNode;
import org.codehaus.groovy.ast.CodeVisitorSupport;
import org.codehaus.groovy.ast.MethodNode;
import org.codehaus.groovy.ast.expr.ClosureExpression;
import org.codehaus.groovy.ast.expr.ConstantExpression;
import org.codehaus.groovy.ast.expr.Expression;
import org.codehaus.groovy.ast.expr.MapEntryExpression;
import org.codehaus.groovy.ast.expr.MapExpression;
import org.codehaus.groovy.ast.expr.MethodCallExpression;
import org.codehaus.groovy.ast.expr.TupleExpression;
import org.codehaus.groovy.ast.expr.VariableExpression;
import org.codehaus.groovy.ast.stmt.BlockStatement;
import org.codehaus.groovy.ast.stmt.ExpressionStatement;
import org.codehaus.groovy.ast.stmt.Statement;
import org.codehaus.groovy.ast.stmt.TryCatchStatement;
import org.codehaus.groovy.syntax.RuntimeParserException;
import org.jspecify.annotations.Nullable;

/**
 * Checks the names and constants in calls that set options, so that a slip fails the build before its first stage.
 * It also comes before Declarative's own check, which reports a misspelt name with a stack trace.
 */
final class OptionCallCheck extends CodeVisitorSupport {
    static final String NEEDS_NAMES = ": options need their names, as in priority: 'high'";

    private static final Set<String> TAKE_JOB_PROPERTIES = Set.of("options", "properties");
    private static final Set<String> CATCHING_STEPS = Set.of("catchError", "warnError");

    private final Consumer<String> warnings;
    private String enclosingCall = "";
    private @Nullable Statement result;

    /** Where the script could catch a mistake, it is left for the build to reach. */
    private boolean catchable;

    /** @param warnings is told of calls that do no harm, but nothing else either */
    OptionCallCheck(boolean catchable, Consumer<String> warnings) {
        this.catchable = catchable;
        this.warnings = warnings;
    }

    /** Reads constants, and reports a wrong one at its place in the script. */
    static WrittenOptions parse(String construct, Map<String, ?> values, ASTNode place) {
        try {
            return WrittenOptions.parse(values);
        } catch (InvalidInputException fault) {
            throw new RuntimeParserException(fault.in(construct).getMessage(), place);
        }
    }

    /** A function's last statement is its result, which its caller may give to {@code properties}. */
    void check(MethodNode method) {
        boolean returns = !method.isScriptBody() && method.getCode() instanceof BlockStatement body && !body.isEmpty();
        List<Statement> statements = returns ? ((BlockStatement) method.getCode()).getStatements() : List.of();
        result = returns ? statements.get(statements.size() - 1) : null;
        method.getCode().visit(this);
    }

    @Override
    public void visitExpressionStatement(ExpressionStatement statement) {
        if (statement != result
                && !TAKE_JOB_PROPERTIES.contains(enclosingCall)
                && statement.getExpression() instanceof MethodCallExpression call
                && call.isImplicitThis()
                && FairlaneJobProperty.SYMBOL.equals(call.getMethodAsString())
                && call.getArguments() instanceof TupleExpression arguments
                && arguments.getExpressions().size() == 1
                && arguments.getExpression(0) instanceof MapExpression) {
            warnings.accept("fairlane(...) sets nothing on its own (line " + call.getLineNumber()
                    + "). Use withFairlane(...) { } around node, or properties([fairlane(...)]).");
        }
        super.visitExpressionStatement(statement);
    }

    @Override
    public void visitTryCatchFinally(TryCatchStatement statement) {
        boolean outer = catchable;
        catchable |= !statement.getCatchStatements().isEmpty();
        super.visitTryCatchFinally(statement);
        catchable = outer;
    }

    @Override
    public void visitMethodCallExpression(MethodCallExpression call) {
        String name = call.isImplicitThis() ? Objects.toString(call.getMethodAsString(), "") : "";
        boolean setsOptions = WithFairlaneStep.NAME.equals(name)
                || (FairlaneJobProperty.SYMBOL.equals(name) && TAKE_JOB_PROPERTIES.contains(enclosingCall));
        if (setsOptions && call.getArguments() instanceof TupleExpression arguments) {
            arguments.getExpressions().forEach(argument -> check(name, argument, call));
        }
        if ("pipeline".equals(name)) {
            checkTopLevel(call);
        } else if (WithFairlaneStep.NAME.equals(name)
                && body(call).filter(List::isEmpty).isPresent()) {
            warnings.accept(
                    "an empty " + CoverageCheck.NO_BLOCK + " (line " + call.getLineNumber() + "). Put it around node.");
        }
        String outerCall = enclosingCall;
        boolean outer = catchable;
        enclosingCall = name;
        catchable = (catchable || CATCHING_STEPS.contains(name)) && !"pipeline".equals(name);
        super.visitMethodCallExpression(call);
        enclosingCall = outerCall;
        catchable = outer;
    }

    /** Declarative takes the top-level agent before it enters the top-level options' steps. */
    private void checkTopLevel(MethodCallExpression pipeline) {
        if (callsIn(pipeline, "agent").anyMatch(agent -> !isNone(agent))) {
            callsIn(pipeline, "options")
                    .flatMap(options -> callsIn(options, WithFairlaneStep.NAME))
                    .forEach(
                            call -> warnings.accept("a top-level withFairlane does not cover the top-level agent (line "
                                    + call.getLineNumber() + "). Use fairlane(...) there."));
        }
    }

    private static boolean isNone(MethodCallExpression agent) {
        return lastArgument(agent) instanceof VariableExpression word && "none".equals(word.getName());
    }

    private static Stream<MethodCallExpression> callsIn(MethodCallExpression section, String name) {
        return body(section).orElse(List.of()).stream()
                .flatMap(statement -> statement instanceof ExpressionStatement line
                                && line.getExpression() instanceof MethodCallExpression call
                                && name.equals(call.getMethodAsString())
                        ? Stream.of(call)
                        : Stream.empty());
    }

    /** The statements of the block that a call is given, if it has one. */
    private static Optional<List<Statement>> body(MethodCallExpression call) {
        return lastArgument(call) instanceof ClosureExpression closure
                        && closure.getCode() instanceof BlockStatement block
                ? Optional.of(block.getStatements())
                : Optional.empty();
    }

    private static @Nullable Expression lastArgument(MethodCallExpression call) {
        List<Expression> arguments =
                call.getArguments() instanceof TupleExpression all ? all.getExpressions() : List.of();
        return arguments.isEmpty() ? null : arguments.get(arguments.size() - 1);
    }

    private void check(String name, Expression argument, MethodCallExpression call) {
        try {
            if (argument instanceof MapExpression named) {
                parse(name, constants(named), call);
                retype(named);
            } else if (argument instanceof ConstantExpression) {
                throw new RuntimeParserException(name + NEEDS_NAMES, call);
            }
        } catch (RuntimeParserException fault) {
            if (!catchable) {
                throw fault;
            }
        }
    }

    /** Declarative refuses a constant that lacks its option's type, such as {@code load: '10'}. */
    private static void retype(MapExpression named) {
        for (MapEntryExpression entry : named.getMapEntryExpressions()) {
            if (entry.getKeyExpression() instanceof ConstantExpression key
                    && entry.getValueExpression() instanceof ConstantExpression value
                    && value.getValue() instanceof String text) {
                Collection<Object> literal = WrittenOptions.parse(Map.of(key.getText(), text))
                        .literals()
                        .values();
                entry.setValueExpression(
                        new ConstantExpression(literal.stream().findAny().orElse(null)));
                entry.getValueExpression().setSourcePosition(value);
            }
        }
    }

    /** A computed value counts as unset here, and is checked when the build reaches it. */
    private static Map<String, @Nullable Object> constants(MapExpression named) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        for (MapEntryExpression entry : named.getMapEntryExpressions()) {
            if (entry.getKeyExpression() instanceof ConstantExpression key) {
                values.put(key.getText(), constant(entry.getValueExpression()));
            }
        }
        return values;
    }

    private static @Nullable Object constant(Expression expression) {
        if (expression instanceof MapExpression amounts) {
            return constants(amounts);
        }
        return expression instanceof ConstantExpression value ? value.getValue() : null;
    }
}

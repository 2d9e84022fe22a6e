package io.jenkins.plugins.fairlane.options;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.codehaus.groovy.ast.CodeVisitorSupport;
import org.codehaus.groovy.ast.expr.ConstantExpression;
import org.codehaus.groovy.ast.expr.Expression;
import org.codehaus.groovy.ast.expr.MapEntryExpression;
import org.codehaus.groovy.ast.expr.MapExpression;
import org.codehaus.groovy.ast.expr.MethodCallExpression;
import org.codehaus.groovy.ast.expr.TupleExpression;
import org.jspecify.annotations.Nullable;

/**
 * Checks the names and constants in calls that set options, so that a slip fails the build before its first stage.
 * It also comes before Declarative's own check, which reports a misspelt name with a stack trace.
 */
final class OptionCallCheck extends CodeVisitorSupport {
    private static final Set<String> TAKE_JOB_PROPERTIES = Set.of("options", "properties");

    private String enclosingCall = "";

    @Override
    public void visitMethodCallExpression(MethodCallExpression call) {
        String name = call.isImplicitThis() ? Objects.toString(call.getMethodAsString(), "") : "";
        boolean setsOptions = WithFairlaneStep.NAME.equals(name)
                || (FairlaneJobProperty.SYMBOL.equals(name) && TAKE_JOB_PROPERTIES.contains(enclosingCall));
        if (setsOptions && call.getArguments() instanceof TupleExpression arguments) {
            for (Expression argument : arguments.getExpressions()) {
                if (argument instanceof MapExpression named) {
                    WrongScript.parse(name, constants(named), call);
                } else if (argument instanceof ConstantExpression) {
                    throw new WrongScript(name + ": options need their names, as in priority: 'high'", call);
                }
            }
        }
        String outerCall = enclosingCall;
        enclosingCall = name;
        super.visitMethodCallExpression(call);
        enclosingCall = outerCall;
    }

    /** A computed value counts as unset here, and is checked when the build reaches it. */
    private static Map<String, @Nullable Object> constants(MapExpression named) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        for (MapEntryExpression entry : named.getMapEntryExpressions()) {
            if (entry.getKeyExpression() instanceof ConstantExpression key) {
                values.put(
                        key.getText(),
                        entry.getValueExpression() instanceof ConstantExpression value ? value.getValue() : null);
            }
        }
        return values;
    }
}

package io.jenkins.plugins.fairlane.options;

import io.jenkins.plugins.fairlane.annotation.Priority;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.codehaus.groovy.ast.AnnotatedNode;
import org.codehaus.groovy.ast.AnnotationNode;
import org.codehaus.groovy.ast.ImportNode;
import org.codehaus.groovy.ast.ModuleNode;
import org.codehaus.groovy.ast.expr.ConstantExpression;
import org.codehaus.groovy.ast.expr.DeclarationExpression;
import org.codehaus.groovy.ast.expr.EmptyExpression;
import org.codehaus.groovy.ast.expr.VariableExpression;
import org.codehaus.groovy.ast.stmt.ExpressionStatement;
import org.codehaus.groovy.ast.stmt.Statement;
import org.codehaus.groovy.syntax.RuntimeParserException;

/**
 * Takes {@code @Priority} out of a script's syntax tree before names are resolved. So it needs no import, which would
 * hide a library's class of the same name, and its {@code _} cannot collide with that of {@code @Library}.
 */
final class PriorityAnnotations {
    private static final String NAME = "@Priority";

    private final ModuleNode script;
    private final List<AnnotationNode> found = new ArrayList<>();

    private PriorityAnnotations(ModuleNode script) {
        this.script = script;
    }

    /** Removes the annotations from the script's imports and top-level declarations. */
    static List<AnnotationNode> takeFrom(ModuleNode script) {
        PriorityAnnotations annotations = new PriorityAnnotations(script);
        Stream.of(
                        script.getImports(),
                        script.getStarImports(),
                        script.getStaticImports().values(),
                        script.getStaticStarImports().values())
                .flatMap(Collection::stream)
                .forEach(annotations::take);
        script.getStatementBlock().getStatements().removeIf(annotations::takeWithPlaceholder);
        return annotations.found;
    }

    /** @throws RuntimeParserException unless there is just one annotation, with one acceptable constant */
    static WrittenOptions read(List<AnnotationNode> annotations) {
        AnnotationNode last = annotations.get(annotations.size() - 1);
        if (annotations.size() > 1) {
            throw new RuntimeParserException(NAME + " may be given only once", last);
        }
        if (last.getMembers().size() != 1
                || !(last.getMember("value") instanceof ConstantExpression constant)
                || Objects.toString(constant.getValue(), "").isBlank()) {
            throw new RuntimeParserException(
                    NAME + " takes one constant: " + Options.PRIORITY.accepts() + ". For a computed value, use "
                            + WithFairlaneStep.NAME + "(priority: ...)",
                    last);
        }
        return OptionCallCheck.parse(NAME, Map.of(Options.PRIORITY.name(), constant.getValue()), last);
    }

    /** Whether the statement was there only to carry the annotation. */
    private boolean takeWithPlaceholder(Statement statement) {
        return statement instanceof ExpressionStatement line
                && line.getExpression() instanceof DeclarationExpression declaration
                && take(declaration)
                && declaration.getAnnotations().isEmpty()
                && declaration.getLeftExpression() instanceof VariableExpression variable
                && "_".equals(variable.getName())
                && declaration.getRightExpression() instanceof EmptyExpression;
    }

    private boolean take(AnnotatedNode node) {
        List<AnnotationNode> ours =
                node.getAnnotations().stream().filter(this::isOurs).toList();
        found.addAll(ours);
        return !ours.isEmpty() && node.getAnnotations().removeAll(ours);
    }

    private boolean isOurs(AnnotationNode annotation) {
        String name = annotation.getClassNode().getName();
        ImportNode imported = script.getImport(name);
        if (imported != null) {
            return Priority.class.getName().equals(imported.getClassName());
        }
        boolean declaredHere = script.getClasses().stream().anyMatch(type -> name.equals(type.getNameWithoutPackage()));
        return Priority.class.getName().equals(name)
                || (Priority.class.getSimpleName().equals(name) && !declaredHere);
    }
}

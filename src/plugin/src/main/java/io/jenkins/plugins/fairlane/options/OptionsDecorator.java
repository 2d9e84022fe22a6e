package io.jenkins.plugins.fairlane.options;

import hudson.Extension;
import hudson.model.Run;
import io.jenkins.plugins.fairlane.annotation.Priority;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.codehaus.groovy.ast.AnnotatedNode;
import org.codehaus.groovy.ast.AnnotationNode;
import org.codehaus.groovy.ast.ClassNode;
import org.codehaus.groovy.ast.ImportNode;
import org.codehaus.groovy.ast.MethodNode;
import org.codehaus.groovy.ast.ModuleNode;
import org.codehaus.groovy.ast.expr.ConstantExpression;
import org.codehaus.groovy.ast.expr.DeclarationExpression;
import org.codehaus.groovy.ast.expr.EmptyExpression;
import org.codehaus.groovy.ast.expr.VariableExpression;
import org.codehaus.groovy.ast.stmt.ExpressionStatement;
import org.codehaus.groovy.ast.stmt.Statement;
import org.codehaus.groovy.classgen.GeneratorContext;
import org.codehaus.groovy.control.CompilePhase;
import org.codehaus.groovy.control.CompilerConfiguration;
import org.codehaus.groovy.control.SourceUnit;
import org.codehaus.groovy.control.customizers.CompilationCustomizer;
import org.codehaus.groovy.control.customizers.ImportCustomizer;
import org.codehaus.groovy.syntax.RuntimeParserException;
import org.codehaus.groovy.syntax.SyntaxException;
import org.jenkinsci.plugins.workflow.cps.CpsFlowExecution;
import org.jenkinsci.plugins.workflow.cps.GroovyShellDecorator;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Reads {@code @Priority}, and checks other options, whenever a Pipeline script is compiled. */
@Extension
@Restricted(NoExternalUse.class)
public final class OptionsDecorator extends GroovyShellDecorator {
    private static final String MAIN_SCRIPT = "WorkflowScript";

    /** Declarative's linter applies imports but no customizers, so there the annotation has to resolve. */
    @Override
    public void customizeImports(@Nullable CpsFlowExecution execution, ImportCustomizer imports) {
        if (execution == null) {
            imports.addStarImports(Priority.class.getPackageName());
        }
    }

    @Override
    public void configureCompiler(@Nullable CpsFlowExecution execution, CompilerConfiguration configuration) {
        configuration.addCompilationCustomizers(new Customizer(execution));
    }

    @Override
    public GroovyShellDecorator forTrusted() {
        return this;
    }

    private static final class Customizer extends CompilationCustomizer {
        /** Null while a script is checked in its form. */
        private final @Nullable CpsFlowExecution execution;

        Customizer(@Nullable CpsFlowExecution execution) {
            super(CompilePhase.CONVERSION);
            this.execution = execution;
        }

        @Override
        public void call(SourceUnit source, GeneratorContext context, ClassNode type) {
            try {
                List<AnnotationNode> annotations = PriorityAnnotations.takeFrom(source.getAST());
                if (!annotations.isEmpty()) {
                    record(source, annotations);
                }
                List<String> warnings = new ArrayList<>();
                boolean main = execution == null || MAIN_SCRIPT.equals(source.getName());
                for (MethodNode method : type.getMethods()) {
                    if (type.isScript() && method.getCode() != null) {
                        // Whoever calls a function or loads a script may catch what it throws.
                        new OptionCallCheck(!main || !method.isScriptBody(), warnings::add).check(method);
                    }
                }
                for (String warning : warnings) {
                    say(warning);
                }
            } catch (RuntimeParserException fault) {
                String message = fault.getMessageWithoutLocationText().strip();
                int line = fault.getNode().getLineNumber();
                if (execution != null) {
                    throw new WrongOptionError(message + " (line " + line + ")");
                }
                source.addError(
                        new SyntaxException(message, line, fault.getNode().getColumnNumber()));
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }

        private void say(String warning) throws IOException {
            if (execution != null) {
                execution.getOwner().getListener().getLogger().println("Fairlane: " + warning);
            }
        }

        private void record(SourceUnit source, List<AnnotationNode> annotations) throws IOException {
            if (execution == null) {
                PriorityAnnotations.read(annotations);
            } else if (!MAIN_SCRIPT.equals(source.getName())) {
                say("@Priority is ignored in a library or a loaded script; use withFairlane there.");
            } else if (execution.getOwner().getExecutable() instanceof Run<?, ?> run
                    // A build that resumes compiles its script again.
                    && AnnotatedPriority.of(run).priority() == null) {
                run.addAction(new AnnotatedPriority(PriorityAnnotations.read(annotations)));
            }
        }
    }

    /**
     * Takes {@code @Priority} out of a script's syntax tree before names are resolved. So it needs no import, which would
     * hide a library's class of the same name, and its {@code _} cannot collide with that of {@code @Library}.
     */
    private static final class PriorityAnnotations {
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
            boolean declaredHere =
                    script.getClasses().stream().anyMatch(type -> name.equals(type.getNameWithoutPackage()));
            return Priority.class.getName().equals(name)
                    || (Priority.class.getSimpleName().equals(name) && !declaredHere);
        }
    }
}

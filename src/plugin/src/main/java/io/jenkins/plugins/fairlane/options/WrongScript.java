package io.jenkins.plugins.fairlane.options;

import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import java.io.Serial;
import java.util.Map;
import org.codehaus.groovy.ast.ASTNode;
import org.codehaus.groovy.syntax.SyntaxException;

/** A wrong option that was found while its script was compiled. */
final class WrongScript extends RuntimeException {
    @Serial
    private static final long serialVersionUID = 1L;

    private final int line;
    private final int column;

    WrongScript(String message, ASTNode place) {
        super(message);
        line = place.getLineNumber();
        column = place.getColumnNumber();
    }

    static WrittenOptions parse(String construct, Map<String, ?> values, ASTNode place) {
        try {
            return WrittenOptions.parse(values);
        } catch (InvalidInputException fault) {
            throw new WrongScript(fault.in(construct).getMessage(), place);
        }
    }

    SyntaxException forEditor() {
        return new SyntaxException(getMessage(), line, column);
    }

    WrongOptionError forBuild() {
        return new WrongOptionError(getMessage() + " (line " + line + ")");
    }
}

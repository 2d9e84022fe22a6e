package io.jenkins.plugins.fairlane.engine.input;

import java.io.Serial;

/** Input that cannot be used. The message is complete and meant for whoever typed it. */
public final class InvalidInputException extends IllegalArgumentException {
    @Serial
    private static final long serialVersionUID = 1L;

    public InvalidInputException(String message) {
        super(message);
    }

    /** The same fault, with the entry in which it was found. */
    public InvalidInputException in(String entry) {
        return new InvalidInputException(entry + ": " + getMessage());
    }
}

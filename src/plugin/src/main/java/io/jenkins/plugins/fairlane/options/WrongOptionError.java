package io.jenkins.plugins.fairlane.options;

import java.io.Serial;

/**
 * Fails a build with one line while its script is compiled. It is an Error because Groovy's compiler wraps every
 * exception in another, which is then printed with its stack trace.
 */
final class WrongOptionError extends Error {
    @Serial
    private static final long serialVersionUID = 1L;

    WrongOptionError(String message) {
        super(message, null, false, false);
    }

    @Override
    public String toString() {
        return "ERROR: " + getMessage();
    }
}

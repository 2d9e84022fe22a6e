package io.jenkins.plugins.fairlane.options;

import hudson.model.Descriptor;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import jakarta.servlet.ServletException;
import java.io.IOException;
import java.io.Serial;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.HttpResponse;
import org.kohsuke.stapler.StaplerRequest2;
import org.kohsuke.stapler.StaplerResponse2;

/** The engine's refusal where no checked exception gets through. Logs, snippets and forms show it as one line. */
@Restricted(NoExternalUse.class)
public final class WrongInput extends RuntimeException implements HttpResponse {
    @Serial
    private static final long serialVersionUID = 1L;

    private WrongInput(String message) {
        super(message, null, false, false);
    }

    /** Runs a reader, and puts the name of the place before its refusal. */
    public static <T> T in(String place, Supplier<T> reader) {
        try {
            return reader.get();
        } catch (InvalidInputException fault) {
            throw new WrongInput(fault.in(place).getMessage());
        }
    }

    @Override
    public void generateResponse(StaplerRequest2 request, StaplerResponse2 response, @Nullable Object node)
            throws IOException, ServletException {
        new Descriptor.FormException(getMessage(), "fairlane").generateResponse(request, response, node);
    }

    @Override
    public String toString() {
        return "ERROR: " + getMessage();
    }
}

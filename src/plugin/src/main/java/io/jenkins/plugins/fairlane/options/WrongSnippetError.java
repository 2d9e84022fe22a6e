package io.jenkins.plugins.fairlane.options;

import jakarta.servlet.ServletException;
import java.io.IOException;
import java.io.Serial;
import org.jspecify.annotations.Nullable;
import org.kohsuke.stapler.HttpResponse;
import org.kohsuke.stapler.HttpResponses;
import org.kohsuke.stapler.StaplerRequest2;
import org.kohsuke.stapler.StaplerResponse2;

/**
 * Answers the Snippet Generator or the Directive Generator with one line. It is an Error because Jenkins swallows any
 * exception from an object within another, and then binds the form itself, reading a wrong number as none.
 */
final class WrongSnippetError extends Error implements HttpResponse {
    @Serial
    private static final long serialVersionUID = 1L;

    WrongSnippetError(WrongInput wrong) {
        super(wrong.toString(), null, false, false);
    }

    @Override
    public void generateResponse(StaplerRequest2 request, StaplerResponse2 response, @Nullable Object node)
            throws IOException, ServletException {
        HttpResponses.text(getMessage()).generateResponse(request, response, node);
    }
}

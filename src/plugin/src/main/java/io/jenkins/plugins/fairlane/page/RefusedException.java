package io.jenkins.plugins.fairlane.page;

import java.io.IOException;
import java.io.Serial;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.StaplerResponse2;

/** A request that is not carried out, with words for whoever made it over HTTP or through the CLI. */
@Restricted(NoExternalUse.class)
public final class RefusedException extends Exception {
    @Serial
    private static final long serialVersionUID = 1L;

    private final int status;

    RefusedException(int status, String message) {
        super(message);
        this.status = status;
    }

    /** Of HTTP. */
    public int status() {
        return status;
    }

    void sendTo(StaplerResponse2 response) throws IOException {
        response.setStatus(status);
        response.setContentType("text/plain;charset=UTF-8");
        response.getWriter().write(getMessage());
    }
}

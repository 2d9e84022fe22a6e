package io.jenkins.plugins.fairlane.push;

import java.io.Serial;
import jenkins.model.CauseOfInterruption;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Why a build was cancelled. It is stored with the build. */
@Restricted(NoExternalUse.class)
public final class SupersededBy extends CauseOfInterruption {
    @Serial
    private static final long serialVersionUID = 1L;

    private final int number;

    SupersededBy(int number) {
        this.number = number;
    }

    @Override
    public String getShortDescription() {
        return "Fairlane cancelled this build, because #" + number + " builds a newer push";
    }
}

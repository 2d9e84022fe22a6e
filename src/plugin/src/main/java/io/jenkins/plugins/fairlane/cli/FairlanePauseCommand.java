package io.jenkins.plugins.fairlane.cli;

import hudson.Extension;
import io.jenkins.plugins.fairlane.page.RefusedException;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.args4j.Argument;

/** {@code fairlane-pause} */
@Extension
@Restricted(NoExternalUse.class)
public final class FairlanePauseCommand extends PlacingCommand {
    @Argument(metaVar = "KIND", required = true, usage = "team, job (or folder) or label.")
    private @Nullable String kind;

    @Argument(index = 1, metaVar = "NAME", required = true, usage = "For a job or a folder, its full name.")
    private @Nullable String name;

    @Override
    public String getShortDescription() {
        return "Pauses a team, a job, a folder or a label for a while.";
    }

    @Override
    void execute() throws RefusedException {
        place("folder".equalsIgnoreCase(kind) ? "job" : kind, name);
    }
}

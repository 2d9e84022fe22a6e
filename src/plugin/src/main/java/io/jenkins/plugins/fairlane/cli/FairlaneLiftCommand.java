package io.jenkins.plugins.fairlane.cli;

import hudson.Extension;
import io.jenkins.plugins.fairlane.page.Holds;
import io.jenkins.plugins.fairlane.page.RefusedException;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.args4j.Argument;

/** {@code fairlane-lift} */
@Extension
@Restricted(NoExternalUse.class)
public final class FairlaneLiftCommand extends FairlaneCommand {
    @Argument(metaVar = "ID", required = true, usage = "As fairlane-holds lists it.")
    private @Nullable String id;

    @Override
    public String getShortDescription() {
        return "Lifts a pause or a drain before its end.";
    }

    @Override
    void execute() throws RefusedException {
        printChanged(new Holds().lift(id));
    }
}

package io.jenkins.plugins.fairlane.cli;

import hudson.Extension;
import io.jenkins.plugins.fairlane.page.RefusedException;
import java.util.ArrayList;
import java.util.List;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.args4j.Argument;

/** {@code fairlane-drain} */
@Extension
@Restricted(NoExternalUse.class)
public final class FairlaneDrainCommand extends PlacingCommand {
    @Argument(metaVar = "AGENT", required = true, multiValued = true, usage = "Names of agents, or labels.")
    private List<String> agents = new ArrayList<>();

    @Override
    public String getShortDescription() {
        return "Drains agents for a period.";
    }

    @Override
    void execute() throws RefusedException {
        place("agents", String.join(", ", agents));
    }
}

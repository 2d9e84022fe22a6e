package io.jenkins.plugins.fairlane.cli;

import hudson.Extension;
import io.jenkins.plugins.fairlane.page.HoldRow;
import io.jenkins.plugins.fairlane.page.Holds;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.args4j.Option;

/** {@code fairlane-holds} */
@Extension
@Restricted(NoExternalUse.class)
public final class FairlaneHoldsCommand extends FairlaneCommand {
    @Option(name = "--all", usage = "Also those that have lately ended.")
    private boolean all;

    @Override
    public String getShortDescription() {
        return "Lists the pauses and drains.";
    }

    @Override
    void execute() {
        printRow("ID", "HOLD", "STATE", "PERIOD", "AUTHOR", "REASON");
        for (HoldRow hold : all ? new Holds().getHolds() : new Holds().current()) {
            printRow(hold.id(), hold.title(), hold.standing(), hold.period(), hold.author(), hold.reason());
        }
    }
}

package io.jenkins.plugins.fairlane.cli;

import hudson.Extension;
import io.jenkins.plugins.fairlane.page.RefusedException;
import io.jenkins.plugins.fairlane.page.RunNext;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.args4j.Argument;
import org.kohsuke.args4j.Option;

/** {@code fairlane-run-next} */
@Extension
@Restricted(NoExternalUse.class)
public final class FairlaneRunNextCommand extends FairlaneCommand {
    @Argument(metaVar = "ID", required = true, usage = "As fairlane-queue lists it.")
    private @Nullable String id;

    @Option(name = "--undo", usage = "Put it back in its place.")
    private boolean undo;

    @Override
    public String getShortDescription() {
        return "Has a waiting task run next.";
    }

    @Override
    void execute() throws RefusedException {
        RunNext.change(id, undo);
    }
}

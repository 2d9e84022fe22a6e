package io.jenkins.plugins.fairlane.cli;

import io.jenkins.plugins.fairlane.hold.HoldRequest;
import io.jenkins.plugins.fairlane.page.Holds;
import io.jenkins.plugins.fairlane.page.RefusedException;
import org.jspecify.annotations.Nullable;
import org.kohsuke.args4j.Option;

/** The options that a pause and a drain share. */
abstract class PlacingCommand extends FairlaneCommand {
    @Option(
            name = "--until",
            metaVar = "TIME",
            required = true,
            usage = "Its end: 90m, 18:00, 'tomorrow 6:00' or '2027-01-31 14:00 Europe/Berlin'.")
    private @Nullable String until;

    @Option(name = "--from", metaVar = "TIME", usage = "Its beginning, if that is not now.")
    private @Nullable String from;

    @Option(name = "--reason", metaVar = "TEXT", required = true, usage = "What the waiting builds are told.")
    private @Nullable String reason;

    final void place(@Nullable String kind, @Nullable String name) throws RefusedException {
        printChanged(new Holds().place(new HoldRequest(kind, name, reason, from, until)));
    }
}

package io.jenkins.plugins.fairlane.cli;

import hudson.Extension;
import io.jenkins.plugins.fairlane.page.FairlanePage;
import io.jenkins.plugins.fairlane.page.Overview;
import io.jenkins.plugins.fairlane.page.QueueRow;
import io.jenkins.plugins.fairlane.page.TaskView;
import java.util.ArrayList;
import java.util.List;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.args4j.Argument;

/** {@code fairlane-queue} */
@Extension
@Restricted(NoExternalUse.class)
public final class FairlaneQueueCommand extends FairlaneCommand {
    @Argument(metaVar = "WORD", multiValued = true, usage = "Only tasks whose job, team or label has all of these.")
    private List<String> words = new ArrayList<>();

    @Override
    public String getShortDescription() {
        return "Lists the waiting tasks in Fairlane's order, with their reasons.";
    }

    @Override
    void execute() {
        Overview view = FairlanePage.whole(String.join(" ", words));
        if (view.getTime() == null) {
            throw new IllegalStateException("Fairlane is off, or has yet to make its first plan.");
        }
        printRow("POSITION", "ID", "TASK", "PRIORITY", "TEAM", "LABEL", "WAITED", "REASON");
        for (QueueRow row : view.getQueue()) {
            printRow(
                    row.position(),
                    row.id(),
                    nameOf(row.task()),
                    row.runNext() ? "next" : row.priority(),
                    row.team(),
                    row.label(),
                    view.since(row.waitingSince()),
                    "This task " + row.reason() + ".");
        }
        for (QueueRow.BlockedRow row : view.getBlocked()) {
            printRow(
                    "blocked",
                    row.id(),
                    nameOf(row.task()),
                    "",
                    row.team(),
                    "",
                    view.since(row.waitingSince()),
                    row.reason());
        }
        if (!view.policy().enforcedEverywhere()) {
            stderr.println("Where Fairlane does not enforce, this is the order that it would give.");
        }
        if (view.hidden() > 0) {
            stderr.println("Waiting tasks that you may not read: " + view.hidden());
        }
    }

    private static String nameOf(TaskView task) {
        return task.block().isEmpty() ? task.name() : task.name() + " (" + task.block() + ")";
    }
}

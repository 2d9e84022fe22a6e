package io.jenkins.plugins.fairlane.page;

import hudson.init.InitMilestone;
import hudson.init.Initializer;
import hudson.security.Permission;
import hudson.security.PermissionGroup;
import hudson.security.PermissionScope;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.engine.snapshot.Promotion;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.queue.PassReport;
import io.jenkins.plugins.fairlane.queue.PromotedTickets;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import jakarta.servlet.http.HttpServletResponse;
import java.util.concurrent.atomic.AtomicLong;
import java.util.logging.Logger;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Puts a waiting task first, or undoes that. */
@Restricted(NoExternalUse.class)
public final class RunNext {
    private static final Logger LOGGER = Logger.getLogger(RunNext.class.getName());
    private static final PermissionGroup GROUP = new PermissionGroup(RunNext.class, Messages._Permissions_Title());

    /** Granted only on a folder or a job, it moves a task within its team, or whoever manages that folder could jump everyone's queue. */
    public static final Permission PERMISSION =
            new Permission(GROUP, "RunNext", Messages._RunNext_Description(), Jenkins.ADMINISTER, PermissionScope.ITEM);

    /** It stands here since Jenkins finds a permission through the class that owns its group. */
    public static final Permission HOLD =
            new Permission(GROUP, "Hold", Messages._Hold_Description(), Jenkins.ADMINISTER, PermissionScope.JENKINS);

    /** Follows the time, so that it goes on after a restart. */
    private static final AtomicLong CLICKS = new AtomicLong();

    private RunNext() {}

    /** Authorization strategies look permissions up as they load, which is before extensions do. */
    @Initializer(after = InitMilestone.PLUGINS_STARTED, before = InitMilestone.EXTENSIONS_AUGMENTED)
    public static void register() {
        LOGGER.fine(() -> "Registered " + PERMISSION.getId());
    }

    /** For the current user. */
    public static void change(@Nullable String itemId, boolean undo) throws RefusedException {
        Viewer viewer = new Viewer();
        PassReport report = Scheduler.get().report();
        if (report == null || !FairlaneSettings.get().policy().enforcedAnywhere()) {
            throw new RefusedException(
                    HttpServletResponse.SC_CONFLICT, "Run next works only while Fairlane's mode is enforce.");
        }
        for (Task task : report.snapshot().waiting()) {
            Ticket ticket = report.tickets().of(task);
            if (String.valueOf(ticket.state().itemId()).equals(itemId)
                    && ticket.state().assignment() == null
                    && viewer.sees(task)
                    && viewer.mayMove(task)) {
                if (!report.snapshot().agentsOf(task).enforcedAnywhere()) {
                    throw new RefusedException(
                            HttpServletResponse.SC_CONFLICT, "Fairlane enforces on none of that task's agents.");
                }
                change(report, ticket, undo, !viewer.runsAnyNext);
                return;
            }
        }
        if (viewer.runsAnyNext) {
            throw new RefusedException(HttpServletResponse.SC_NOT_FOUND, "No task with that id is waiting.");
        } else {
            throw new RefusedException(
                    HttpServletResponse.SC_FORBIDDEN, "No task with that id is waiting that you may move.");
        }
    }

    private static void change(PassReport report, Ticket ticket, boolean undo, boolean withinTeam) {
        Promotion before = ticket.state().promotion();
        boolean askedFor = before != null && before.isAskedFor();
        if (undo ? !askedFor : askedFor && before.withinTeam() == withinTeam) {
            return;
        }
        String line = "Run next: " + Jenkins.getAuthentication2().getName()
                + (undo
                        ? " put this task back in its place."
                        : withinTeam
                                ? " put this task ahead of its team's others."
                                : " put this task ahead of every priority.");
        ticket.log().say(line);
        LOGGER.info(() -> ticket.id() + ": " + line);
        long millis = Math.round(1000 * SchedulerClock.get().now());
        long order = CLICKS.updateAndGet(last -> Math.max(last + 1, millis));
        StateWriter.postAndPass(
                () -> PromotedTickets.change(report, ticket, undo ? null : new Promotion(order, withinTeam)));
    }
}

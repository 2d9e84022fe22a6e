package io.jenkins.plugins.fairlane.page;

import hudson.init.InitMilestone;
import hudson.init.Initializer;
import hudson.security.Permission;
import hudson.security.PermissionGroup;
import hudson.security.PermissionScope;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.queue.PassReport;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.ticket.TaskState;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Objects;
import java.util.logging.Logger;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.HttpResponse;
import org.kohsuke.stapler.HttpResponses;

/** Puts a waiting task ahead of every priority. */
@Restricted(NoExternalUse.class)
public final class RunNext {
    private static final Logger LOGGER = Logger.getLogger(RunNext.class.getName());
    private static final PermissionGroup GROUP = new PermissionGroup(RunNext.class, Messages._Permissions_Title());

    /** It is granted for all of Jenkins, or whoever manages a folder's permissions could jump everyone's queue. */
    public static final Permission PERMISSION = new Permission(
            GROUP, "RunNext", Messages._RunNext_Description(), Jenkins.ADMINISTER, PermissionScope.JENKINS);

    private RunNext() {}

    /** Authorization strategies look permissions up as they load, which is before extensions do. */
    @Initializer(after = InitMilestone.PLUGINS_STARTED, before = InitMilestone.EXTENSIONS_AUGMENTED)
    public static void register() {
        LOGGER.fine(() -> "Registered " + PERMISSION.getId());
    }

    static HttpResponse promote(@Nullable String itemId) {
        Jenkins.get().checkPermission(PERMISSION);
        PassReport report = Scheduler.get().report();
        if (report == null || !FairlaneSettings.get().policy().enforced()) {
            return refusal(HttpServletResponse.SC_CONFLICT, "Run next works only while Fairlane's mode is enforce.");
        }
        Viewer viewer = new Viewer();
        for (Task task : report.snapshot().waiting()) {
            Ticket ticket = Objects.requireNonNull(report.tickets().get(task.id()));
            if (String.valueOf(ticket.state().itemId()).equals(itemId)
                    && ticket.state().assignment() == null
                    && viewer.sees(task)) {
                if (!task.promoted()) {
                    promote(ticket);
                }
                return HttpResponses.status(HttpServletResponse.SC_NO_CONTENT);
            }
        }
        return refusal(HttpServletResponse.SC_NOT_FOUND, "No task with that id is waiting.");
    }

    private static void promote(Ticket ticket) {
        String user = Jenkins.getAuthentication2().getName();
        ticket.log().say("Run next: " + user + " put this task ahead of every priority.");
        LOGGER.info(() -> "Run next: " + user + " promoted " + ticket.id());
        StateWriter.postAndPass(() -> ticket.update(TaskState::promote));
    }

    private static HttpResponse refusal(int status, String message) {
        return new TextResponse(status, "text/plain;charset=UTF-8", message);
    }
}

package io.jenkins.plugins.fairlane.page;

import hudson.Extension;
import hudson.init.InitMilestone;
import hudson.init.Initializer;
import hudson.model.Queue;
import hudson.model.queue.QueueListener;
import hudson.security.Permission;
import hudson.security.PermissionGroup;
import hudson.security.PermissionScope;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.engine.pass.Promotions;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Promotion;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.queue.PassReport;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.ticket.TaskState;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import jakarta.servlet.http.HttpServletResponse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.logging.Logger;
import java.util.stream.Stream;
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
        StateWriter.postAndPass(() -> promote(report, ticket, undo ? null : new Promotion(order, withinTeam)));
    }

    /**
     * Goes by the tickets, since the report knows nothing of the clicks and starts that came after its pass, nor of tasks
     * that have traded and are blocked by now.
     */
    private static void promote(PassReport report, Ticket chosen, @Nullable Promotion wanted) {
        Fleet fleet = report.snapshot().fleet();
        List<Task> tasks = new ArrayList<>(report.snapshot().waiting());
        Map<String, Ticket> tickets = new HashMap<>();
        tasks.forEach(task -> tickets.put(task.id(), report.tickets().of(task)));
        Stream.concat(Ticket.inQueue(), Stream.of(chosen)).forEach(ticket -> {
            TaskState state = ticket.state();
            if (state.promotion() != null
                    && fleet.knows(state.label())
                    && tickets.putIfAbsent(ticket.id(), ticket) == null) {
                tasks.add(state.toTask(
                        fleet.policy(), fleet.agentsOf(state.label()).home()));
            }
        });
        tasks.removeIf(task -> tickets.get(task.id()).state().assignment() != null);
        tasks.replaceAll(task -> task.with(tickets.get(task.id()).state().promotion()));
        for (Task task : new Promotions(report.snapshot()).change(tasks, chosen.id(), wanted)) {
            tickets.get(task.id()).update(state -> state.promote(task.promotion()));
        }
    }

    /** A task that is cancelled has not used the turn that it took, and gives it back as on Undo. */
    @Extension
    public static final class Cancellations extends QueueListener {
        @Override
        public void onLeft(Queue.LeftItem item) {
            Hook.EVENT.run(() -> {
                Ticket ticket = item.isCancelled() ? Ticket.of(item) : null;
                PassReport report = Scheduler.get().report();
                if (ticket != null && report != null) {
                    StateWriter.write(() -> {
                        if (Promotion.hasTakenATurn(ticket.state().promotion())) {
                            promote(report, ticket, null);
                        }
                    });
                }
            });
        }
    }
}

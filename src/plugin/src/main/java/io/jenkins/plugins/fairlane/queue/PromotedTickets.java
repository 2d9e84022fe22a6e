package io.jenkins.plugins.fairlane.queue;

import hudson.Extension;
import hudson.model.Queue;
import hudson.model.queue.QueueListener;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.engine.pass.Promotions;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Promotion;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.ticket.TaskState;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Notes on the tickets what Run next does to the order. */
@Extension
@Restricted(NoExternalUse.class)
public final class PromotedTickets extends QueueListener {
    /**
     * For the writer. It goes by the tickets, since the report knows nothing of the clicks and starts that came after its
     * pass, nor of tasks that have traded and are blocked by now.
     *
     * @param wanted null to undo
     */
    public static void change(PassReport report, Ticket chosen, @Nullable Promotion wanted) {
        Fleet fleet = report.snapshot().fleet();
        List<Task> tasks = new ArrayList<>(report.snapshot().waiting());
        Map<String, Ticket> tickets = new HashMap<>();
        tasks.forEach(task -> tickets.put(task.id(), report.tickets().of(task)));
        Stream.concat(Ticket.inQueue(), Stream.of(chosen)).forEach(ticket -> {
            TaskState state = ticket.state();
            if (state.promotion() != null
                    && fleet.knows(state.label())
                    && tickets.putIfAbsent(ticket.id(), ticket) == null) {
                tasks.add(ticket.task(fleet));
            }
        });
        tasks.removeIf(task -> tickets.get(task.id()).state().assignment() != null);
        tasks.replaceAll(task -> task.with(tickets.get(task.id()).state().promotion()));
        for (Task task : new Promotions(report.snapshot()).change(tasks, chosen.id(), wanted)) {
            tickets.get(task.id()).update(state -> state.promote(task.promotion()));
        }
    }

    /** A task that is cancelled has not used the turn that it took, and gives it back as on Undo. */
    @Override
    public void onLeft(Queue.LeftItem item) {
        Hook.EVENT.run(() -> {
            Ticket ticket = item.isCancelled() ? Ticket.of(item) : null;
            PassReport report = Scheduler.get().report();
            if (ticket != null && report != null) {
                // Only the writer sees a click that has just been posted.
                StateWriter.write(() -> {
                    if (Promotion.hasTakenATurn(ticket.state().promotion())) {
                        change(report, ticket, null);
                    }
                });
            }
        });
    }
}

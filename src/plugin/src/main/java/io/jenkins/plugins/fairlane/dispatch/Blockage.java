package io.jenkins.plugins.fairlane.dispatch;

import hudson.model.TaskListener;
import hudson.model.queue.CauseOfBlockage;
import io.jenkins.plugins.fairlane.engine.plan.Obstacle;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Why Fairlane holds an item, as Jenkins shows it in the queue's tooltip and the build's log. It keeps no plan, since
 * an item keeps its last blockage for as long as its task runs.
 */
@Restricted(NoExternalUse.class)
public final class Blockage extends CauseOfBlockage {
    /** For an item whose turn is a pass away. */
    public static final Blockage SHORTLY = new Blockage(() -> "is being scheduled");

    public static final Blockage BEHIND_EARLIER_BUILD =
            new Blockage(() -> "waits for an earlier build of its job, which is queued too");

    public static final Blockage LEFT_OVER =
            new Blockage(() -> "has already started: its item is left over from before a crash, and will go by itself");

    public static final Blockage RESUMING = new Blockage(Reason.RESUMING);

    private static final String OPENING = "Fairlane: this task ";

    private final Supplier<Reason> reason;
    private final @Nullable Ticket ticket;

    public Blockage(Reason reason) {
        this.reason = () -> reason;
        this.ticket = null;
    }

    /** @param reasons is asked only when somebody reads this */
    Blockage(Task task, Ticket ticket, Function<Task, @Nullable Reason> reasons) {
        this.reason = () -> Objects.requireNonNullElseGet(reasons.apply(task), SHORTLY.reason);
        this.ticket = ticket;
    }

    /** Completes "This task ..." for a user who may read the task, and is not for a log: it may quote another plugin. */
    public static String wording(Reason reason, @Nullable Ticket ticket) {
        Ticket.Refusal last = ticket != null && reason.obstacle() == Obstacle.REFUSED ? ticket.refusal() : null;
        return last != null && last.isShownByJenkins()
                ? reason.wording() + ": " + last.cause().getShortDescription()
                : reason.wording();
    }

    /** In Fairlane's words alone. */
    public Reason reason() {
        return reason.get();
    }

    @Override
    public String getShortDescription() {
        return OPENING + wording(reason.get(), ticket);
    }

    /** Pipeline calls this for a block that still waits. A log is kept for good, so it gets no other plugin's words. */
    @Override
    public void print(TaskListener listener) {
        listener.getLogger().println(OPENING + reason.get().wording());
    }
}

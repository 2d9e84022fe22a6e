package io.jenkins.plugins.fairlane.dispatch;

import hudson.model.TaskListener;
import hudson.model.queue.CauseOfBlockage;
import io.jenkins.plugins.fairlane.engine.plan.CloudReason;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.util.function.Supplier;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** A reason of the engine's, as Jenkins shows it in the queue's tooltip and the build's log. */
@Restricted(NoExternalUse.class)
public final class Blockage extends CauseOfBlockage {
    /** For an item whose turn is a pass away. */
    static final Blockage SHORTLY = new Blockage(() -> "is being scheduled", true);

    public static final Blockage BEHIND_EARLIER_BUILD =
            new Blockage(() -> "waits for an earlier build of its job, which is queued too", false);

    public static final Blockage LEFT_OVER = new Blockage(
            () -> "has already started: its item is left over from before a crash, and will go by itself", false);

    private final Supplier<String> wording;
    private final Supplier<String> refusal;
    private final boolean brief;

    public Blockage(Reason reason) {
        this(reason::wording, reason.hasRoomComing() && !(reason instanceof CloudReason));
    }

    Blockage(Reason reason, Ticket ticket) {
        this(reason::wording, () -> refusal(reason, ticket), false);
    }

    private Blockage(Supplier<String> wording, boolean brief) {
        this(wording, () -> "", brief);
    }

    private Blockage(Supplier<String> wording, Supplier<String> refusal, boolean brief) {
        this.wording = wording;
        this.refusal = refusal;
        this.brief = brief;
    }

    /** Completes "This task ..." for a user who may read the task, and is not for a log: it may quote another plugin. */
    public static String wording(Reason reason, Ticket ticket) {
        return reason.wording() + refusal(reason, ticket);
    }

    /** Whether the item is about to start, or has had others stopped so that it can. */
    public boolean isBrief() {
        return brief;
    }

    @Override
    public String getShortDescription() {
        return ownWords() + refusal.get();
    }

    /** Pipeline calls this for a block that still waits. A log is kept for good, so it gets no other plugin's words. */
    @Override
    public void print(TaskListener listener) {
        listener.getLogger().println(ownWords());
    }

    private String ownWords() {
        return "Fairlane: this task " + wording.get();
    }

    private static String refusal(Reason reason, Ticket ticket) {
        return reason instanceof Reason.Refused
                        && ticket.refusal() instanceof AgentRefusal last
                        && last.isShownByJenkins()
                ? ": " + last.getShortDescription()
                : "";
    }
}

package io.jenkins.plugins.fairlane.queue;

import hudson.model.queue.CauseOfBlockage;
import io.jenkins.plugins.fairlane.engine.plan.Reason;
import java.util.function.Supplier;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** A reason of the engine's, as Jenkins shows it in the queue's tooltip and the build's log. */
@Restricted(NoExternalUse.class)
public final class Blockage extends CauseOfBlockage {
    /** For an item whose turn is a pass away. */
    static final Blockage SHORTLY = new Blockage(() -> "is being scheduled");

    static final Blockage BEHIND_EARLIER_BUILD =
            new Blockage(() -> "waits for an earlier build of its job, which is queued too");

    static final Blockage LEFT_OVER =
            new Blockage(() -> "has already started: its item is left over from before a crash, and will go by itself");

    private final Supplier<String> wording;

    Blockage(Reason reason) {
        this(reason::wording);
    }

    private Blockage(Supplier<String> wording) {
        this.wording = wording;
    }

    @Override
    public String getShortDescription() {
        return "Fairlane: this task " + wording.get();
    }
}

package io.jenkins.plugins.fairlane.preemption;

import hudson.model.Result;
import java.io.Serial;
import jenkins.model.CauseOfInterruption;
import org.jenkinsci.plugins.workflow.steps.FlowInterruptedException;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Why a task was interrupted. It names nobody, since it reaches the build's log. */
@Restricted(NoExternalUse.class)
public final class Preempted extends CauseOfInterruption {
    @Serial
    private static final long serialVersionUID = 1L;

    Preempted() {}

    /** NOT_BUILT fires neither {@code failure} nor {@code aborted}, and an actual interruption passes {@code retry}. */
    static FlowInterruptedException interruption() {
        return new FlowInterruptedException(Result.NOT_BUILT, true, new Preempted());
    }

    static boolean caused(@Nullable Throwable error) {
        return error instanceof FlowInterruptedException interruption
                && interruption.getCauses().stream().anyMatch(Preempted.class::isInstance);
    }

    @Override
    public String getShortDescription() {
        return "Preempted by Fairlane to make room for another build";
    }
}

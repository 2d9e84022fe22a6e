package io.jenkins.plugins.fairlane.preemption;

import hudson.Extension;
import hudson.model.InvisibleAction;
import hudson.model.Run;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.engine.policy.Mode;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.options.WithFairlaneStep;
import io.jenkins.plugins.fairlane.pipeline.Feature;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.ticket.Origin;
import java.io.Serial;
import java.io.Serializable;
import java.util.Objects;
import org.jenkinsci.plugins.workflow.flow.StepListener;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Marks a Pipeline build that has entered {@code withFairlane(preemptible: true)}. */
@Restricted(NoExternalUse.class)
public final class OptIn extends InvisibleAction implements Serializable {
    @Serial
    private static final long serialVersionUID = 1L;

    private OptIn() {}

    /** Whether a block that this build starts now might ever be preempted, or be listed as such while Fairlane observes. */
    static boolean holdsFor(Run<?, ?> run) {
        Policy policy = FairlaneSettings.get().policy();
        return policy.mode() != Mode.OFF
                && policy.preemptsAnywhere()
                && Feature.PREEMPTION.isOn()
                && Hook.PREEMPTION.call(
                        () -> isOn(run)
                                || policy.makesBlocksPreemptible(run.getParent().getFullName())
                                || Origin.specOfJob(run, policy).preemptible(),
                        () -> false);
    }

    @SuppressWarnings("deprecation") // this is asked before every step, and getAction would run the action factories
    private static boolean isOn(Run<?, ?> run) {
        return run.getActions().stream().anyMatch(OptIn.class::isInstance);
    }

    @Extension
    public static final class Marker implements StepListener {
        @Override
        public void notifyOfNewStep(Step step, StepContext context) {
            if (step instanceof WithFairlaneStep options
                    && options.written().options().values().get(Options.PREEMPTIBLE)) {
                Hook.PREEMPTION.run(() -> {
                    Run<?, ?> run = Objects.requireNonNull(context.get(Run.class));
                    if (!isOn(run)) {
                        run.addAction(new OptIn());
                    }
                });
            }
        }
    }
}

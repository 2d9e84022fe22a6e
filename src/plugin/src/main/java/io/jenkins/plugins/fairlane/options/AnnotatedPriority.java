package io.jenkins.plugins.fairlane.options;

import hudson.model.Action;
import hudson.model.Actionable;
import hudson.model.InvisibleAction;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** What a build's {@code @Priority} said. */
@Restricted(NoExternalUse.class)
public final class AnnotatedPriority extends InvisibleAction {
    private final WrittenOptions options;

    AnnotatedPriority(WrittenOptions options) {
        this.options = options;
    }

    @SuppressWarnings("deprecation") // getAction would also ask every TransientActionFactory, which may be slow
    public static Options of(Actionable build) {
        for (Action action : build.getActions()) {
            if (action instanceof AnnotatedPriority annotated) {
                return annotated.options();
            }
        }
        return Options.NONE;
    }

    public Options options() {
        return options.options();
    }
}

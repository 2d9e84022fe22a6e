package io.jenkins.plugins.fairlane.options;

import io.jenkins.plugins.fairlane.engine.policy.Options;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * The getters for forms and snippets, each giving a literal. Jenkins takes an option's type from its setter, which it
 * finds only in classes. A priority is an {@code Object} there, since Declarative refuses a number for a String.
 */
@Restricted(NoExternalUse.class)
public interface OptionGetters {
    WrittenOptions written();

    default @Nullable Object getPriority() {
        return written().literal(Options.PRIORITY);
    }

    default @Nullable Object getLoad() {
        return written().literal(Options.LOAD);
    }

    default @Nullable Object getEstimate() {
        return written().literal(Options.ESTIMATE);
    }

    default @Nullable Object getExclusive() {
        return written().literal(Options.EXCLUSIVE);
    }

    default @Nullable Object getPlacement() {
        return written().literal(Options.PLACEMENT);
    }

    default @Nullable Object getPreemptible() {
        return written().literal(Options.PREEMPTIBLE);
    }

    default @Nullable Object getMinAgents() {
        return written().literal(Options.MIN_AGENTS);
    }

    default @Nullable Object getMaxAgents() {
        return written().literal(Options.MAX_AGENTS);
    }
}

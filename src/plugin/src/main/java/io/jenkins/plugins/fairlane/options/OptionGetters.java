package io.jenkins.plugins.fairlane.options;

import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import java.util.LinkedHashMap;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * The getters for forms and snippets, each giving a literal. Jenkins takes an option's type from its setter, which it
 * finds only in classes. A priority is an {@code Object} there, since Declarative refuses a number for a String, and so are resources, which may be a map, a list or text.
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

    default @Nullable Object getMaxBuilds() {
        return written().literal(Options.MAX_BUILDS);
    }

    default @Nullable Object getPrefer() {
        return written().literal(Options.PREFER);
    }

    default @Nullable Object getPreferSeconds() {
        return written().literal(Options.PREFER_SECONDS);
    }

    default @Nullable Object getMaxWaitSeconds() {
        return written().literal(Options.MAX_WAIT_SECONDS);
    }

    /** A map, as a Jenkinsfile gives it. */
    default @Nullable Object getResources() {
        Amounts amounts = written().options().resources();
        return amounts.isEmpty() ? written().literal(Options.RESOURCES) : new LinkedHashMap<>(amounts.byName());
    }
}

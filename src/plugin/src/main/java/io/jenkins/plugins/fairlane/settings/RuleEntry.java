package io.jenkins.plugins.fairlane.settings;

import hudson.Extension;
import hudson.model.Describable;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundConstructor;

/** A rule as an administrator writes it. Null means not set. */
@Restricted(NoExternalUse.class)
public record RuleEntry(
        String jobs,
        @Nullable String cause,
        @Nullable String priority,
        @Nullable Integer load,
        @Nullable Double estimate,
        @Nullable Boolean exclusive,
        @Nullable String placement,
        @Nullable Boolean preemptible,
        @Nullable Integer minAgents,
        @Nullable Integer maxAgents)
        implements Describable<RuleEntry> {
    @DataBoundConstructor
    public RuleEntry {}

    @Extension
    public static final class DescriptorImpl extends PolicyProperties.EntryDescriptor<RuleEntry> {}
}

package io.jenkins.plugins.fairlane.settings;

import hudson.Extension;
import hudson.model.Describable;
import hudson.util.FormValidation;
import io.jenkins.plugins.fairlane.engine.policy.PolicyKeys;
import io.jenkins.plugins.fairlane.options.FormInput;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.verb.POST;

/** A rule as an administrator writes it. Null means not set. */
@Restricted(NoExternalUse.class)
public record RuleEntry(
        @Nullable String jobs,
        @Nullable String view,
        @Nullable String branch,
        @Nullable String cause,
        @Nullable String priorityParameter,
        @Nullable String bestPriority,
        @Nullable String priority,
        @Nullable Integer load,
        @Nullable Double estimate,
        @Nullable Boolean exclusive,
        @Nullable String placement,
        @Nullable Boolean preemptible,
        @Nullable Integer minAgents,
        @Nullable Integer maxAgents,
        @Nullable Integer maxBuilds,
        @Nullable String resources,
        @Nullable String prefer,
        @Nullable Double preferSeconds,
        @Nullable Double maxWaitSeconds)
        implements Describable<RuleEntry> {
    @DataBoundConstructor
    public RuleEntry {}

    @Extension
    public static final class DescriptorImpl extends PolicyProperties.EntryDescriptor<RuleEntry> {
        @POST
        public FormValidation doCheckView(@QueryParameter @Nullable String value) {
            return SettingChecks.view(value);
        }

        public FormValidation doCheckPriorityParameter(@QueryParameter @Nullable String value) {
            return FormInput.check(PolicyKeys.PRIORITY_PARAMETER, value);
        }

        public FormValidation doCheckBestPriority(@QueryParameter @Nullable String value) {
            return FormInput.check(PolicyKeys.BEST_PRIORITY, value);
        }
    }
}

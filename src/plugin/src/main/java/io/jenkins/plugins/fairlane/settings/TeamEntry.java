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

/** A team as an administrator writes it. Null means not set. */
@Restricted(NoExternalUse.class)
public record TeamEntry(
        String name,
        String jobs,
        @Nullable Double weight,
        @Nullable String bestPriority,
        @Nullable Integer maxExecutors,
        @Nullable Boolean allowExclusive)
        implements Describable<TeamEntry> {
    @DataBoundConstructor
    public TeamEntry {}

    @Extension
    public static final class DescriptorImpl extends PolicyProperties.EntryDescriptor<TeamEntry> {
        public FormValidation doCheckName(@QueryParameter @Nullable String value) {
            return FormInput.check(PolicyKeys.TEAM_NAME, value);
        }

        @POST
        public FormValidation doCheckJobs(@QueryParameter @Nullable String value) {
            return SettingChecks.jobs(value);
        }

        public FormValidation doCheckWeight(@QueryParameter @Nullable String value) {
            return FormInput.check(PolicyKeys.WEIGHT, value);
        }

        public FormValidation doCheckBestPriority(@QueryParameter @Nullable String value) {
            return FormInput.check(PolicyKeys.BEST_PRIORITY, value);
        }

        public FormValidation doCheckMaxExecutors(@QueryParameter @Nullable String value) {
            return FormInput.check(PolicyKeys.MAX_EXECUTORS, value);
        }
    }
}

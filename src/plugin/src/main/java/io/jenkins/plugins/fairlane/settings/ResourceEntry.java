package io.jenkins.plugins.fairlane.settings;

import hudson.Extension;
import hudson.model.Describable;
import hudson.util.FormValidation;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.Mode;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyKeys;
import io.jenkins.plugins.fairlane.options.FormInput;
import io.jenkins.plugins.fairlane.options.ResourceNames;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.QueryParameter;

/** A named resource as an administrator writes it. Null means not set. */
@Restricted(NoExternalUse.class)
public record ResourceEntry(
        String name, @Nullable Integer total, @Nullable Integer perAgent) implements Describable<ResourceEntry> {
    @DataBoundConstructor
    public ResourceEntry {}

    @Extension
    public static final class DescriptorImpl extends PolicyProperties.EntryDescriptor<ResourceEntry> {
        public FormValidation doCheckName(@QueryParameter @Nullable String value) {
            return FormInput.check(PolicyKeys.RESOURCE_NAME, value);
        }

        public FormValidation doCheckTotal(@QueryParameter @Nullable String value) {
            return FormInput.check(PolicyKeys.TOTAL, value);
        }

        public FormValidation doCheckPerAgent(@QueryParameter @Nullable String value) {
            return FormInput.check(PolicyKeys.PER_AGENT, value);
        }
    }

    /** Mode off refuses no name, since it may stand in for settings that could not be read. */
    @Extension
    public static final class Names implements ResourceNames {
        @Override
        public void requireKnown(Amounts amounts) {
            Policy policy = FairlaneSettings.get().policy();
            if (policy.mode() != Mode.OFF) {
                policy.resources().requireKnown(amounts);
            }
        }
    }
}

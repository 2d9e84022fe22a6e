package io.jenkins.plugins.fairlane.settings;

import hudson.Extension;
import hudson.model.Describable;
import hudson.util.FormValidation;
import io.jenkins.plugins.fairlane.engine.policy.PolicyKeys;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.verb.POST;

/** A booking as an administrator writes it. */
@Restricted(NoExternalUse.class)
public record BookingEntry(String labels, String hours) implements Describable<BookingEntry> {
    @DataBoundConstructor
    public BookingEntry {}

    @Extension
    public static final class DescriptorImpl extends PolicyProperties.EntryDescriptor<BookingEntry> {
        @POST
        public FormValidation doCheckLabels(@QueryParameter @Nullable String value) {
            return SettingChecks.check(
                    PolicyKeys.LABELS,
                    value,
                    labels -> SettingChecks.anyAgentHas(labels)
                            || FairlaneSettings.get().policy().pools().stream()
                                    .anyMatch(pool -> labels.contains(pool.name())),
                    "No agent has any of these labels at the moment, and no saved pool such a name.");
        }

        public FormValidation doCheckHours(@QueryParameter @Nullable String value) {
            return SettingChecks.hours(value);
        }
    }
}

package io.jenkins.plugins.fairlane.settings;

import hudson.Extension;
import hudson.Util;
import hudson.model.Describable;
import hudson.model.labels.LabelAtom;
import hudson.util.FormValidation;
import io.jenkins.plugins.fairlane.engine.policy.PolicyKeys;
import io.jenkins.plugins.fairlane.options.FormInput;
import io.jenkins.plugins.fairlane.options.ResourceNames;
import java.util.Objects;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.verb.POST;

/** A pool as an administrator writes it. Null means not set. */
@Restricted(NoExternalUse.class)
public record PoolEntry(
        String name,
        @Nullable String labels,
        @Nullable String cloud,
        @Nullable Integer maxLoad,
        @Nullable Integer totalLoad,
        @Nullable Integer defaultLoad,
        @Nullable String resources,
        @Nullable String owner,
        @Nullable Integer keepIdle,
        @Nullable String hours,
        @Nullable String machineMethod,
        @Nullable String placement,
        @Nullable String allocation,
        @Nullable String preemption)
        implements Describable<PoolEntry> {
    @DataBoundConstructor
    public PoolEntry {}

    @Extension
    public static final class DescriptorImpl extends PolicyProperties.EntryDescriptor<PoolEntry> {
        @POST
        public FormValidation doCheckName(
                @QueryParameter @Nullable String value, @QueryParameter @Nullable String cloud) {
            Jenkins.get().checkPermission(Jenkins.SYSTEM_READ);
            if (value != null && !value.isBlank() && Jenkins.get().getNode(value.strip()) != null) {
                return FormValidation.warning(
                        "An agent has this name. Work that asks for that agent could then land on any member of this pool.");
            }
            return SettingChecks.check(
                    PolicyKeys.POOL_NAME,
                    value,
                    name -> Jenkins.get().clouds.isEmpty()
                            || Util.fixEmptyAndTrim(cloud) != null
                            || !new LabelAtom(name).getClouds().isEmpty(),
                    "No cloud has this label, and a pool's name alone provisions nothing."
                            + " If a cloud should serve this pool, add the name to its template's labels.");
        }

        @POST
        public FormValidation doCheckLabels(@QueryParameter @Nullable String value) {
            return SettingChecks.check(
                    PolicyKeys.LABELS,
                    value,
                    SettingChecks::anyAgentHas,
                    "No agent has any of these labels at the moment.");
        }

        @POST
        public FormValidation doCheckCloud(@QueryParameter @Nullable String value) {
            return SettingChecks.check(
                    PolicyKeys.CLOUD,
                    value,
                    cloud -> Jenkins.get().getCloud(cloud) != null,
                    "No cloud has this name at the moment.");
        }

        /** Whether there is such a team is checked with the whole section, which may be about to add it. */
        public FormValidation doCheckOwner(@QueryParameter @Nullable String value) {
            return FormInput.check(PolicyKeys.OWNER, value);
        }

        public FormValidation doCheckMaxLoad(@QueryParameter @Nullable String value) {
            return FormInput.check(PolicyKeys.MAX_LOAD, value);
        }

        public FormValidation doCheckTotalLoad(@QueryParameter @Nullable String value) {
            return FormInput.check(PolicyKeys.TOTAL_LOAD, value);
        }

        @POST
        public FormValidation doCheckDefaultLoad(
                @QueryParameter @Nullable String value, @QueryParameter @Nullable String maxLoad) {
            return SettingChecks.check(
                    PolicyKeys.DEFAULT_LOAD,
                    value,
                    load -> PolicyKeys.MAX_LOAD
                            .parser()
                            .apply(Objects.toString(maxLoad, "").strip())
                            .filter(most -> most < load)
                            .isEmpty(),
                    "This is above Maximum load, so a task that sets no load of its own would never fit.");
        }

        public FormValidation doCheckResources(@QueryParameter @Nullable String value) {
            return ResourceNames.get().check(value);
        }

        public FormValidation doCheckKeepIdle(@QueryParameter @Nullable String value) {
            return FormInput.check(PolicyKeys.KEEP_IDLE, value);
        }

        public FormValidation doCheckHours(@QueryParameter @Nullable String value) {
            return SettingChecks.hours(value);
        }
    }
}

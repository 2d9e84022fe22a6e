package io.jenkins.plugins.fairlane.settings;

import hudson.Extension;
import hudson.Util;
import hudson.model.Describable;
import hudson.model.labels.LabelAtom;
import hudson.util.FormValidation;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyKeys;
import io.jenkins.plugins.fairlane.options.WithFairlaneStep;
import java.util.Map;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.verb.POST;

/** An entry of one of the policy's lists, as an administrator wrote it. Jenkins and JCasC know each kind by a class, named after its table. */
@Restricted(NoExternalUse.class)
public interface PolicyEntry extends Describable<PolicyEntry> {
    Map<?, ?> texts();

    record ResourceEntry(Map<?, ?> texts) implements PolicyEntry {
        @Extension
        public static final class DescriptorImpl extends EntryDescriptor {}
    }

    record PoolEntry(Map<?, ?> texts) implements PolicyEntry {
        @Extension
        public static final class DescriptorImpl extends EntryDescriptor {
            @POST
            public FormValidation doCheckName(
                    @QueryParameter @Nullable String value, @QueryParameter @Nullable String cloud) {
                Jenkins.get().checkPermission(Jenkins.SYSTEM_READ);
                if (value != null && !value.isBlank() && Jenkins.get().getNode(value.strip()) != null) {
                    return FormValidation.warning(
                            "An agent has this name. Work that asks for that agent could then land on any member of this pool.");
                }
                return check(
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
                return check(
                        PolicyKeys.LABELS, value, this::anyAgentHas, "No agent has any of these labels at the moment.");
            }

            @POST
            public FormValidation doCheckCloud(@QueryParameter @Nullable String value) {
                return check(
                        PolicyKeys.CLOUD,
                        value,
                        cloud -> Jenkins.get().getCloud(cloud) != null,
                        "No cloud has this name at the moment.");
            }

            @POST
            public FormValidation doCheckDefaultLoad(
                    @QueryParameter @Nullable String value, @QueryParameter @Nullable String maxLoad) {
                int most = PolicyKeys.MAX_LOAD.ifAcceptable(maxLoad).orElse(Policy.UNLIMITED);
                return check(
                        PolicyKeys.DEFAULT_LOAD,
                        value,
                        load -> load <= most,
                        "This is above Maximum load, so a task that sets no load of its own would never fit.");
            }
        }
    }

    record TeamEntry(Map<?, ?> texts) implements PolicyEntry {
        @Extension
        public static final class DescriptorImpl extends EntryDescriptor {}
    }

    record RuleEntry(Map<?, ?> texts) implements PolicyEntry {
        @Extension
        public static final class DescriptorImpl extends EntryDescriptor {
            public DescriptorImpl() {
                addHelpFileRedirect(PolicyKeys.JOBS.name(), TeamEntry.class, PolicyKeys.JOBS.name());
                Options.TABLE
                        .keys()
                        .forEach(key -> addHelpFileRedirect(key.name(), WithFairlaneStep.class, key.name()));
            }
        }
    }

    record BookingEntry(Map<?, ?> texts) implements PolicyEntry {
        @Extension
        public static final class DescriptorImpl extends EntryDescriptor {
            @POST
            public FormValidation doCheckLabels(@QueryParameter @Nullable String value) {
                return check(
                        PolicyKeys.LABELS,
                        value,
                        labels -> anyAgentHas(labels)
                                || FairlaneSettings.get().policy().pools().stream()
                                        .anyMatch(pool -> labels.contains(pool.name())),
                        "No agent has any of these labels at the moment, and no saved pool such a name.");
            }
        }
    }
}

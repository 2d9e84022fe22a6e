package io.jenkins.plugins.fairlane.settings;

import hudson.Extension;
import hudson.model.Node;
import hudson.slaves.NodeProperty;
import hudson.slaves.NodePropertyDescriptor;
import hudson.util.FormValidation;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.policy.PolicyKeys;
import io.jenkins.plugins.fairlane.options.FormInput;
import io.jenkins.plugins.fairlane.options.WrongInput;
import org.jenkinsci.Symbol;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.QueryParameter;

/** An agent's own {@code maxLoad}, which wins over its pool's. */
@Restricted(NoExternalUse.class)
public final class MaxLoadProperty extends NodeProperty<Node> {
    private final @Nullable Integer maxLoad;

    /** Takes text, because Stapler would read a wrong number as none. */
    @DataBoundConstructor
    public MaxLoadProperty(@Nullable String maxLoad) {
        this.maxLoad = WrongInput.in("Fairlane", () -> PolicyKeys.MAX_LOAD.parse(maxLoad));
    }

    /** Null if the node sets none, or if its configuration file was edited to one that is not valid. */
    public static @Nullable Integer of(Node node) {
        MaxLoadProperty property = node.getNodeProperty(MaxLoadProperty.class);
        try {
            return property == null ? null : PolicyKeys.MAX_LOAD.parse(property.maxLoad);
        } catch (InvalidInputException fault) {
            return null;
        }
    }

    public @Nullable Integer getMaxLoad() {
        return maxLoad;
    }

    @Extension
    @Symbol("fairlane")
    public static final class DescriptorImpl extends NodePropertyDescriptor {
        @Override
        public String getDisplayName() {
            return "Fairlane load limit";
        }

        @Override
        public boolean isApplicableAsGlobal() {
            return false;
        }

        public FormValidation doCheckMaxLoad(@QueryParameter @Nullable String value) {
            return FormInput.check(PolicyKeys.MAX_LOAD, value);
        }
    }
}

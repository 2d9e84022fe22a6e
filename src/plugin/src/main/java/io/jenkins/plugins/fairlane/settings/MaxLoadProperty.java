package io.jenkins.plugins.fairlane.settings;

import hudson.Extension;
import hudson.model.Node;
import hudson.slaves.NodeProperty;
import hudson.slaves.NodePropertyDescriptor;
import hudson.util.FormValidation;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.policy.PolicyKeys;
import java.util.Objects;
import net.sf.json.JSONObject;
import org.jenkinsci.Symbol;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.StaplerRequest2;
import org.kohsuke.stapler.verb.POST;

/** An agent's own {@code maxLoad}, which wins over its pool's. */
@Restricted(NoExternalUse.class)
public final class MaxLoadProperty extends NodeProperty<Node> {
    private final @Nullable Integer maxLoad;

    @DataBoundConstructor
    public MaxLoadProperty(@Nullable String maxLoad) {
        this.maxLoad = PolicyKeys.MAX_LOAD.parse(maxLoad);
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

    public @Nullable String getMaxLoad() {
        return Objects.toString(maxLoad, null);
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

        @Override
        public MaxLoadProperty newInstance(@Nullable StaplerRequest2 request, JSONObject json) throws FormException {
            try {
                return new MaxLoadProperty(json.optString(PolicyKeys.MAX_LOAD.name()));
            } catch (InvalidInputException fault) {
                throw new FormException("Fairlane: " + fault.getMessage(), PolicyKeys.MAX_LOAD.name());
            }
        }

        /** Needs no permission: it only parses the text it is sent. */
        @POST
        public FormValidation doCheckMaxLoad(@QueryParameter @Nullable String value) {
            return PolicyForm.MAX_LOAD.check(value);
        }
    }
}

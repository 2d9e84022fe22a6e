package io.jenkins.plugins.fairlane.settings;

import hudson.Extension;
import hudson.model.Node;
import hudson.slaves.NodeProperty;
import hudson.slaves.NodePropertyDescriptor;
import io.jenkins.plugins.fairlane.engine.input.Table;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.PolicyKeys;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.options.TableForm;
import io.jenkins.plugins.fairlane.options.WrongInput;
import java.util.Objects;
import org.jenkinsci.Symbol;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;
import org.kohsuke.stapler.HttpResponse;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.interceptor.RequirePOST;

/** An agent's own {@code maxLoad}, size and named resources, which win over its pool's. */
@Restricted(NoExternalUse.class)
public final class MaxLoadProperty extends NodeProperty<Node> {
    private final @Nullable Integer maxLoad;
    private @Nullable Double cpus;
    private @Nullable Integer memoryMb;
    private @Nullable String resources;
    private transient volatile @Nullable Amounts parsed;

    /** Takes text, because Stapler would read a wrong number as none. */
    @DataBoundConstructor
    public MaxLoadProperty(@Nullable String maxLoad) {
        this.maxLoad = WrongInput.in("Fairlane", () -> PolicyKeys.MAX_LOAD.parse(maxLoad));
    }

    /** Null if the node sets none, or if its configuration file was edited to one that is not valid. */
    public static @Nullable Integer of(Node node) {
        MaxLoadProperty property = node.getNodeProperty(MaxLoadProperty.class);
        return property == null
                ? null
                : PolicyKeys.MAX_LOAD.ifAcceptable(property.maxLoad).orElse(null);
    }

    /** None also if its configuration file was edited to amounts that are not valid. */
    public static Amounts resourcesOf(Node node) {
        MaxLoadProperty property = node.getNodeProperty(MaxLoadProperty.class);
        return property == null ? Amounts.NONE : property.amounts();
    }

    /** Without a figure that its configuration file was edited to, and that is not valid. */
    public static Size sizeOf(Node node) {
        MaxLoadProperty property = node.getNodeProperty(MaxLoadProperty.class);
        return property == null || property.cpus == null && property.memoryMb == null
                ? Size.NONE
                : Size.of(
                        Size.CPUS.ifAcceptable(property.cpus).orElse(0.0),
                        Size.MEMORY_MB.ifAcceptable(property.memoryMb).orElse(0));
    }

    public @Nullable Object getCpus() {
        return Size.CPUS.ifAcceptable(cpus).map(Size.CPUS::literal).orElse(null);
    }

    @DataBoundSetter
    public void setCpus(@Nullable String text) {
        cpus = WrongInput.in("Fairlane", () -> Size.CPUS.parse(text));
    }

    public @Nullable Integer getMemoryMb() {
        return memoryMb;
    }

    @DataBoundSetter
    public void setMemoryMb(@Nullable String text) {
        memoryMb = WrongInput.in("Fairlane", () -> Size.MEMORY_MB.parse(text));
    }

    public @Nullable String getResources() {
        return resources;
    }

    @DataBoundSetter
    public void setResources(@Nullable String text) {
        resources = WrongInput.in("Fairlane", () -> Objects.toString(Amounts.KEY.literal(text), null));
        parsed = null;
    }

    public @Nullable Integer getMaxLoad() {
        return maxLoad;
    }

    private Amounts amounts() {
        Amounts known = parsed;
        if (known == null) {
            known = Amounts.KEY.ifAcceptable(resources).orElse(Amounts.NONE);
            parsed = known;
        }
        return known;
    }

    @Extension
    @Symbol("fairlane")
    public static final class DescriptorImpl extends NodePropertyDescriptor implements TableForm {
        @Override
        public String getDisplayName() {
            return "Fairlane load limit, size and resources";
        }

        @Override
        public boolean isApplicableAsGlobal() {
            return false;
        }

        @Override
        public Table table() {
            return PolicyKeys.AGENT;
        }

        @RequirePOST
        public HttpResponse doCheckSection(@QueryParameter(required = true) String json) {
            return checkSection(json, table()::texts);
        }
    }
}

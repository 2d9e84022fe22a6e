package io.jenkins.plugins.fairlane.options;

import hudson.Extension;
import hudson.model.Job;
import hudson.model.JobProperty;
import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import jenkins.model.OptionalJobProperty;
import net.sf.json.JSONObject;
import org.jenkinsci.Symbol;
import org.jenkinsci.plugins.structs.describable.CustomDescribableModel;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;
import org.kohsuke.stapler.StaplerRequest2;

/**
 * A job's own options: {@code fairlane(...)} in a Jenkinsfile, or a section of its configuration page. Jenkins takes an
 * option's type from its setter, and makes snippets from the getters. A priority is an {@code Object}, since Declarative
 * refuses a number for a String, and so are resources, which may be a map, a list or text.
 */
@Restricted(NoExternalUse.class)
public final class FairlaneJobProperty extends OptionalJobProperty<Job<?, ?>> {
    static final String SYMBOL = "fairlane";

    private @Nullable WrittenOptions options;

    @DataBoundConstructor
    public FairlaneJobProperty() {}

    /** A job inside another, such as a matrix configuration, has the options of that one. */
    public static Options of(Job<?, ?> job) {
        FairlaneJobProperty property = job.getProperty(FairlaneJobProperty.class);
        if (property != null) {
            return property.written().options();
        }
        return job.getParent() instanceof Job<?, ?> parent ? of(parent) : Options.NONE;
    }

    /** A script's arguments, checked and in the setters' types. */
    static Map<String, Object> arguments(Map<?, ?> given) {
        return new TreeMap<>(WrongInput.in(SYMBOL, () -> WrittenOptions.called(SYMBOL, given))
                .literals());
    }

    public WrittenOptions written() {
        return Objects.requireNonNullElse(options, WrittenOptions.NONE);
    }

    public @Nullable Object getPriority() {
        return argument(Options.PRIORITY);
    }

    @DataBoundSetter
    public void setPriority(@Nullable Object value) {
        options = written().with(Options.PRIORITY, value);
    }

    public @Nullable Object getLoad() {
        return argument(Options.LOAD);
    }

    @DataBoundSetter
    public void setLoad(@Nullable Integer value) {
        options = written().with(Options.LOAD, value);
    }

    public @Nullable Object getCpus() {
        return argument(Options.CPUS);
    }

    @DataBoundSetter
    public void setCpus(@Nullable Double value) {
        options = written().with(Options.CPUS, value);
    }

    public @Nullable Object getMemoryMb() {
        return argument(Options.MEMORY_MB);
    }

    @DataBoundSetter
    public void setMemoryMb(@Nullable Integer value) {
        options = written().with(Options.MEMORY_MB, value);
    }

    public @Nullable Object getEstimate() {
        return argument(Options.ESTIMATE);
    }

    @DataBoundSetter
    public void setEstimate(@Nullable Double value) {
        options = written().with(Options.ESTIMATE, value);
    }

    public @Nullable Object getExclusive() {
        return argument(Options.EXCLUSIVE);
    }

    @DataBoundSetter
    public void setExclusive(@Nullable Boolean value) {
        options = written().with(Options.EXCLUSIVE, value);
    }

    public @Nullable Object getPlacement() {
        return argument(Options.PLACEMENT);
    }

    @DataBoundSetter
    public void setPlacement(@Nullable String value) {
        options = written().with(Options.PLACEMENT, value);
    }

    public @Nullable Object getPreemptible() {
        return argument(Options.PREEMPTIBLE);
    }

    @DataBoundSetter
    public void setPreemptible(@Nullable Boolean value) {
        options = written().with(Options.PREEMPTIBLE, value);
    }

    public @Nullable Object getMinAgents() {
        return argument(Options.MIN_AGENTS);
    }

    @DataBoundSetter
    public void setMinAgents(@Nullable Integer value) {
        options = written().with(Options.MIN_AGENTS, value);
    }

    public @Nullable Object getMaxAgents() {
        return argument(Options.MAX_AGENTS);
    }

    @DataBoundSetter
    public void setMaxAgents(@Nullable Integer value) {
        options = written().with(Options.MAX_AGENTS, value);
    }

    public @Nullable Object getMaxBuilds() {
        return argument(Options.MAX_BUILDS);
    }

    @DataBoundSetter
    public void setMaxBuilds(@Nullable Integer value) {
        options = written().with(Options.MAX_BUILDS, value);
    }

    public @Nullable Object getResources() {
        return argument(Options.RESOURCES);
    }

    @DataBoundSetter
    public void setResources(@Nullable Object value) {
        options = written().with(Options.RESOURCES, value);
    }

    public @Nullable Object getPrefer() {
        return argument(Options.PREFER);
    }

    @DataBoundSetter
    public void setPrefer(@Nullable String value) {
        options = written().with(Options.PREFER, value);
    }

    public @Nullable Object getPreferSeconds() {
        return argument(Options.PREFER_SECONDS);
    }

    @DataBoundSetter
    public void setPreferSeconds(@Nullable Double value) {
        options = written().with(Options.PREFER_SECONDS, value);
    }

    public @Nullable Object getMaxWaitSeconds() {
        return argument(Options.MAX_WAIT_SECONDS);
    }

    @DataBoundSetter
    public void setMaxWaitSeconds(@Nullable Double value) {
        options = written().with(Options.MAX_WAIT_SECONDS, value);
    }

    private @Nullable Object argument(Key<?> key) {
        return written().arguments().get(key.name());
    }

    @Extension
    @Symbol(SYMBOL)
    public static final class DescriptorImpl extends OptionalJobPropertyDescriptor implements CustomDescribableModel {
        @Override
        public String getDisplayName() {
            return "Fairlane scheduling options";
        }

        @Override
        public @Nullable JobProperty<?> newInstance(@Nullable StaplerRequest2 request, JSONObject json) {
            if (!json.optBoolean("specified")) {
                return null;
            }
            FairlaneJobProperty property = new FairlaneJobProperty();
            property.options = WrittenOptions.submitted(request, json);
            return property;
        }

        @Override
        public Map<String, Object> customInstantiate(Map<String, Object> arguments) {
            return FairlaneJobProperty.arguments(arguments);
        }
    }
}

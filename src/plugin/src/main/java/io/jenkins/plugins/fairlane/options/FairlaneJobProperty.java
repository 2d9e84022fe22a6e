package io.jenkins.plugins.fairlane.options;

import hudson.Extension;
import hudson.model.Job;
import hudson.model.JobProperty;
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

/** A job's own options: {@code fairlane(...)} in a Jenkinsfile, or a section of its configuration page. */
@Restricted(NoExternalUse.class)
public final class FairlaneJobProperty extends OptionalJobProperty<Job<?, ?>> implements OptionGetters {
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
        WrongInput.in(SYMBOL, () -> WrittenOptions.parseForUse(given));
        MissingValues.tell(SYMBOL, given);
        return new TreeMap<>(Options.literals(given));
    }

    @Override
    public WrittenOptions written() {
        return Objects.requireNonNullElse(options, WrittenOptions.NONE);
    }

    @DataBoundSetter
    public void setPriority(@Nullable Object value) {
        options = written().with(Options.PRIORITY, value);
    }

    @DataBoundSetter
    public void setLoad(@Nullable Integer value) {
        options = written().with(Options.LOAD, value);
    }

    @DataBoundSetter
    public void setEstimate(@Nullable Double value) {
        options = written().with(Options.ESTIMATE, value);
    }

    @DataBoundSetter
    public void setExclusive(@Nullable Boolean value) {
        options = written().with(Options.EXCLUSIVE, value);
    }

    @DataBoundSetter
    public void setPlacement(@Nullable String value) {
        options = written().with(Options.PLACEMENT, value);
    }

    @DataBoundSetter
    public void setPreemptible(@Nullable Boolean value) {
        options = written().with(Options.PREEMPTIBLE, value);
    }

    @DataBoundSetter
    public void setMinAgents(@Nullable Integer value) {
        options = written().with(Options.MIN_AGENTS, value);
    }

    @DataBoundSetter
    public void setMaxAgents(@Nullable Integer value) {
        options = written().with(Options.MAX_AGENTS, value);
    }

    @DataBoundSetter
    public void setMaxBuilds(@Nullable Integer value) {
        options = written().with(Options.MAX_BUILDS, value);
    }

    @DataBoundSetter
    public void setResources(@Nullable Object value) {
        options = written().with(Options.RESOURCES, value);
    }

    @DataBoundSetter
    public void setPrefer(@Nullable String value) {
        options = written().with(Options.PREFER, value);
    }

    @DataBoundSetter
    public void setPreferSeconds(@Nullable Double value) {
        options = written().with(Options.PREFER_SECONDS, value);
    }

    @DataBoundSetter
    public void setMaxWaitSeconds(@Nullable Double value) {
        options = written().with(Options.MAX_WAIT_SECONDS, value);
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
            property.options = WrittenOptions.submitted(json);
            return property;
        }

        @Override
        public Map<String, Object> customInstantiate(Map<String, Object> arguments) {
            return FairlaneJobProperty.arguments(arguments);
        }
    }
}

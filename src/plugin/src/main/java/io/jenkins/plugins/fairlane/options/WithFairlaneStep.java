package io.jenkins.plugins.fairlane.options;

import hudson.AbortException;
import hudson.Extension;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.Table;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import java.io.IOException;
import java.io.Serial;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import net.sf.json.JSONObject;
import org.jenkinsci.plugins.structs.describable.UninstantiatedDescribable;
import org.jenkinsci.plugins.workflow.steps.BodyExecutionCallback;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepDescriptor;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundConstructor;
import org.kohsuke.stapler.DataBoundSetter;
import org.kohsuke.stapler.HttpResponse;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.StaplerRequest2;
import org.kohsuke.stapler.interceptor.RequirePOST;

/** {@code withFairlane(...) { }}: options for the {@code node} blocks inside. Its setters have the job property's types. */
@Restricted(NoExternalUse.class)
public final class WithFairlaneStep extends Step {
    static final String NAME = "withFairlane";

    private WrittenOptions options = WrittenOptions.NONE;

    @DataBoundConstructor
    public WithFairlaneStep() {}

    private WithFairlaneStep(WrittenOptions options) {
        this.options = options;
    }

    public WrittenOptions written() {
        return options;
    }

    @DataBoundSetter
    public void setPriority(@Nullable Object value) {
        options = options.with(Options.PRIORITY, value);
    }

    @DataBoundSetter
    public void setLoad(@Nullable Integer value) {
        options = options.with(Options.LOAD, value);
    }

    @DataBoundSetter
    public void setCpus(@Nullable Double value) {
        options = options.with(Options.CPUS, value);
    }

    @DataBoundSetter
    public void setMemoryMb(@Nullable Integer value) {
        options = options.with(Options.MEMORY_MB, value);
    }

    @DataBoundSetter
    public void setEstimate(@Nullable Double value) {
        options = options.with(Options.ESTIMATE, value);
    }

    @DataBoundSetter
    public void setExclusive(@Nullable Boolean value) {
        options = options.with(Options.EXCLUSIVE, value);
    }

    @DataBoundSetter
    public void setPlacement(@Nullable String value) {
        options = options.with(Options.PLACEMENT, value);
    }

    @DataBoundSetter
    public void setPreemptible(@Nullable Boolean value) {
        options = options.with(Options.PREEMPTIBLE, value);
    }

    @DataBoundSetter
    public void setMinAgents(@Nullable Integer value) {
        options = options.with(Options.MIN_AGENTS, value);
    }

    @DataBoundSetter
    public void setMaxAgents(@Nullable Integer value) {
        options = options.with(Options.MAX_AGENTS, value);
    }

    @DataBoundSetter
    public void setMaxBuilds(@Nullable Integer value) {
        options = options.with(Options.MAX_BUILDS, value);
    }

    @DataBoundSetter
    public void setResources(@Nullable Object value) {
        options = options.with(Options.RESOURCES, value);
    }

    @DataBoundSetter
    public void setPrefer(@Nullable String value) {
        options = options.with(Options.PREFER, value);
    }

    @DataBoundSetter
    public void setPreferSeconds(@Nullable Double value) {
        options = options.with(Options.PREFER_SECONDS, value);
    }

    @DataBoundSetter
    public void setMaxWaitSeconds(@Nullable Double value) {
        options = options.with(Options.MAX_WAIT_SECONDS, value);
    }

    @Override
    public StepExecution start(StepContext context) {
        return new Execution(context, options);
    }

    private static final class Execution extends StepExecution {
        @Serial
        private static final long serialVersionUID = 1L;

        private final WrittenOptions options;

        Execution(StepContext context, WrittenOptions options) {
            super(context);
            this.options = options;
        }

        @Override
        public boolean start() throws IOException, InterruptedException {
            StepContext context = getContext();
            context.newBodyInvoker()
                    .withContext(StepOptions.inside(context, options))
                    .withCallback(new CoverageCheck(options.options().priority() != null))
                    .withCallback(BodyExecutionCallback.wrap(context))
                    .start();
            return false;
        }
    }

    /** Also serves the options' fields on a job's page. */
    @Extension
    public static final class DescriptorImpl extends StepDescriptor implements TableForm {
        @Override
        public String getFunctionName() {
            return NAME;
        }

        @Override
        public String getDisplayName() {
            return "Set Fairlane scheduling options for the nodes inside";
        }

        @Override
        public boolean takesImplicitBlockArgument() {
            return true;
        }

        @Override
        public Set<? extends Class<?>> getRequiredContext() {
            return Set.of();
        }

        /** The default binding only warns of a misspelt option, and reports a wrong one with a stack trace. */
        @Override
        @SuppressWarnings("deprecation")
        public Step newInstance(Map<String, Object> arguments) throws AbortException {
            try {
                return new WithFairlaneStep(WrittenOptions.called(NAME, arguments));
            } catch (InvalidInputException fault) {
                throw new AbortException(fault.in(NAME).getMessage());
            }
        }

        @Override
        public Step newInstance(@Nullable StaplerRequest2 request, JSONObject json) {
            return new WithFairlaneStep(WrittenOptions.submitted(request, json));
        }

        @Override
        public String argumentsToString(Map<String, Object> arguments) {
            return arguments.entrySet().stream()
                    .map(argument -> argument.getKey() + ": " + argument.getValue())
                    .collect(Collectors.joining(", "));
        }

        /** For snippets. Its successor would need a getter for each option. */
        @Override
        @SuppressWarnings("deprecation")
        public UninstantiatedDescribable uninstantiate(Step step) {
            return new UninstantiatedDescribable(((WithFairlaneStep) step).options.arguments());
        }

        @Override
        public Table table() {
            return Options.TABLE;
        }

        @RequirePOST
        public HttpResponse doCheckSection(@QueryParameter(required = true) String json) {
            return checkSection(json, WrittenOptions::typed);
        }
    }
}

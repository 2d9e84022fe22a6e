package io.jenkins.plugins.fairlane.preemption;

import hudson.Extension;
import hudson.model.Descriptor;
import hudson.model.DescriptorVisibilityFilter;
import java.io.IOException;
import java.io.Serial;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jenkinsci.plugins.workflow.graph.FlowNode;
import org.jenkinsci.plugins.workflow.steps.BodyExecution;
import org.jenkinsci.plugins.workflow.steps.BodyExecutionCallback;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepDescriptor;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.DataBoundConstructor;

/** Stands around one {@code node} step, and starts it again after it has given way. Authors never write it. */
@Restricted(NoExternalUse.class)
public final class RerunStep extends Step {
    static final String NAME = "fairlaneRerunIfPreempted";

    @DataBoundConstructor
    public RerunStep() {}

    @Override
    public StepExecution start(StepContext context) {
        return new Execution(context);
    }

    /** All else that it needs to know is in the flow graph. */
    static final class Execution extends StepExecution {
        @Serial
        private static final long serialVersionUID = 1L;

        private @Nullable BodyExecution attempt;

        Execution(StepContext context) {
            super(context);
        }

        @Override
        public boolean start() {
            attempt = getContext()
                    .newBodyInvoker()
                    .withCallback(new Callback(this))
                    .start();
            return false;
        }

        void cancel() {
            if (attempt != null) {
                attempt.cancel(Preempted.interruption());
            }
        }
    }

    private static final class Callback extends BodyExecutionCallback {
        @Serial
        private static final long serialVersionUID = 1L;

        private final Execution execution;

        Callback(Execution execution) {
            this.execution = execution;
        }

        @Override
        public void onSuccess(StepContext body, @Nullable Object result) {
            ended(body, result, null);
        }

        @Override
        public void onFailure(StepContext body, Throwable error) {
            ended(body, null, error);
        }

        /** A block that was stopped runs again even if it returns normally, since the script may have caught that. */
        private void ended(StepContext body, @Nullable Object result, @Nullable Throwable error) {
            try {
                NodeBlock block = NodeBlock.before(Objects.requireNonNull(body.get(FlowNode.class)));
                StopMark mark = block == null ? null : block.mark();
                Throwable failure = mark == null ? error : OtherErrors.afterStop(block, mark, error);
                if (failure != null) {
                    body.onFailure(failure);
                } else if (mark == null) {
                    body.onSuccess(result);
                } else {
                    block.clearFailedStageTags();
                    execution.start();
                }
            } catch (IOException | InterruptedException | RuntimeException fault) {
                Optional.ofNullable(error).ifPresent(fault::addSuppressed);
                body.onFailure(fault);
            }
        }
    }

    /** Keeps it out of the Directive Generator's options. */
    @Extension
    public static final class Hidden extends DescriptorVisibilityFilter {
        @Override
        @SuppressWarnings("rawtypes") // Jenkins' own signature
        public boolean filter(@Nullable Object context, Descriptor descriptor) {
            return !(descriptor instanceof DescriptorImpl);
        }
    }

    @Extension
    public static final class DescriptorImpl extends StepDescriptor {
        @Override
        public String getFunctionName() {
            return NAME;
        }

        @Override
        public String getDisplayName() {
            return "Run again if preempted (internal to Fairlane)";
        }

        @Override
        public boolean takesImplicitBlockArgument() {
            return true;
        }

        @Override
        public boolean isAdvanced() {
            return true;
        }

        @Override
        public Set<? extends Class<?>> getRequiredContext() {
            return Set.of();
        }
    }
}

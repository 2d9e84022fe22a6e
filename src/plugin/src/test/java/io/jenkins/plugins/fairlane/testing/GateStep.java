package io.jenkins.plugins.fairlane.testing;

import hudson.AbortException;
import hudson.EnvVars;
import hudson.Extension;
import java.io.Serial;
import java.util.Set;
import org.jenkinsci.plugins.workflow.steps.Step;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.jenkinsci.plugins.workflow.steps.StepDescriptor;
import org.jenkinsci.plugins.workflow.steps.StepExecution;
import org.kohsuke.stapler.DataBoundConstructor;

/** {@code gate 'name'} keeps a Pipeline where it is until the test lets it pass or fail. */
public final class GateStep extends Step {
    private final String name;

    @DataBoundConstructor
    public GateStep(String name) {
        this.name = name;
    }

    public String getName() {
        return name;
    }

    @Override
    public StepExecution start(StepContext context) {
        return new Execution(context, name);
    }

    static final class Execution extends StepExecution {
        @Serial
        private static final long serialVersionUID = 1L;

        private final String name;
        private String agent = "";

        Execution(StepContext context, String name) {
            super(context);
            this.name = name;
        }

        @Override
        public boolean start() throws Exception {
            agent = getContext().get(EnvVars.class).get("NODE_NAME", "");
            onResume();
            return false;
        }

        @Override
        public void onResume() {
            Gates.arrive(name, agent, this, succeed -> {
                if (succeed) {
                    getContext().onSuccess(null);
                } else {
                    getContext().onFailure(new AbortException("failed at the gate " + name));
                }
            });
        }

        @Override
        public void stop(Throwable cause) throws Exception {
            Gates.leave(name);
            super.stop(cause);
        }
    }

    @Extension
    public static final class DescriptorImpl extends StepDescriptor {
        @Override
        public String getFunctionName() {
            return "gate";
        }

        @Override
        public Set<Class<?>> getRequiredContext() {
            return Set.of(EnvVars.class);
        }
    }
}

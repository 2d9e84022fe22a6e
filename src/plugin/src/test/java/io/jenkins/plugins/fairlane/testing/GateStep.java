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
import org.kohsuke.stapler.DataBoundSetter;

/** {@code gate 'name'} keeps a Pipeline where it is until the test lets it pass or fail. */
public final class GateStep extends Step {
    private final String name;
    private Reaction whenStopped = Reaction.OBEY;

    @DataBoundConstructor
    public GateStep(String name) {
        this.name = name;
    }

    public String getName() {
        return name;
    }

    public Reaction getWhenStopped() {
        return whenStopped;
    }

    @DataBoundSetter
    public void setWhenStopped(Reaction whenStopped) {
        this.whenStopped = whenStopped;
    }

    @Override
    public StepExecution start(StepContext context) {
        return new Execution(context, name, whenStopped);
    }

    /** What a gate does when it is interrupted. */
    public enum Reaction {
        OBEY,
        /** It had just succeeded by itself. */
        SUCCEED,
        /** It had just failed by itself. */
        FAIL,
        /** Like {@code sh}, it takes a while, and then ends with the latest interruption. */
        LINGER
    }

    static final class Execution extends StepExecution {
        @Serial
        private static final long serialVersionUID = 1L;

        private final String name;
        private final Reaction whenStopped;
        private String agent = "";
        private transient volatile Throwable interruption;

        Execution(StepContext context, String name, Reaction whenStopped) {
            super(context);
            this.whenStopped = whenStopped;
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
                if (interruption != null) {
                    getContext().onFailure(interruption);
                } else if (succeed) {
                    getContext().onSuccess(null);
                } else {
                    getContext().onFailure(new AbortException("failed at the gate " + name));
                }
            });
        }

        @Override
        public void stop(Throwable cause) throws Exception {
            if (whenStopped == Reaction.LINGER) {
                interruption = cause;
            } else if (whenStopped == Reaction.OBEY) {
                Gates.leave(name);
                super.stop(cause);
            } else {
                Gates.open(name, whenStopped == Reaction.SUCCEED);
            }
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

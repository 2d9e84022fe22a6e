package io.jenkins.plugins.fairlane.sizing;

import hudson.Extension;
import hudson.Launcher;
import hudson.model.AbstractBuild;
import hudson.model.BuildListener;
import hudson.model.Environment;
import hudson.model.Executor;
import hudson.model.TaskListener;
import hudson.model.listeners.RunListener;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.sizing.agent.Marks;
import io.jenkins.plugins.fairlane.ticket.Endings;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Has freestyle builds and matrix configurations measured. Jenkins calls this on their executors. */
@Extension
@Restricted(NoExternalUse.class)
public final class RunningBuilds extends RunListener<AbstractBuild<?, ?>> {
    @Override
    public void onStarted(AbstractBuild<?, ?> build, TaskListener listener) {
        Executor executor = Executor.currentExecutor();
        Ticket ticket = ticketOf(build, executor);
        if (ticket != null) {
            Hook.SAMPLING.run(() -> Sampler.get()
                    .linkTo(executor.getOwner())
                    .begin(ticket, Watch.begin(Marks.ofBuild(build.getCharacteristicEnvVars()), true)));
        }
    }

    /** An environment is torn down just before Jenkins kills what the build has left running, such as a daemon. */
    @Override
    @SuppressWarnings("rawtypes") // Jenkins' own signatures
    public @Nullable Environment setUpEnvironment(AbstractBuild build, Launcher launcher, BuildListener listener) {
        Executor executor = Executor.currentExecutor();
        Ticket ticket = ticketOf(build, executor);
        if (ticket == null) {
            return null;
        }
        return new Environment() {
            @Override
            public boolean tearDown(AbstractBuild ended, BuildListener log) {
                Hook.SAMPLING.run(
                        () -> Sampler.get().linkTo(executor.getOwner()).scan(ticket));
                return true;
            }
        };
    }

    @Override
    public void onCompleted(AbstractBuild<?, ?> build, TaskListener listener) {
        Ticket ticket = ticketOf(build, Executor.currentExecutor());
        if (ticket != null) {
            Hook.SAMPLING.run(() -> {
                TaskEnd end = TaskEnd.measure(ticket);
                if (end != null) {
                    end.report(ticket, Endings.outcomeOf(build.getResult()), build, listener);
                }
            });
        }
    }

    /** A Maven project's modules are builds that run inside another's. */
    private static @Nullable Ticket ticketOf(AbstractBuild<?, ?> build, @Nullable Executor executor) {
        return executor != null && executor.getCurrentExecutable() == build ? Ticket.of(executor) : null;
    }
}

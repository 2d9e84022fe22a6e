package io.jenkins.plugins.fairlane.preemption;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.AbstractBuild;
import hudson.model.BuildListener;
import hudson.model.BuildStepListener;
import hudson.model.Executor;
import hudson.model.FreeStyleBuild;
import hudson.model.Run;
import hudson.model.TaskListener;
import hudson.model.listeners.RunListener;
import hudson.tasks.BuildStep;
import hudson.tasks.Builder;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import io.jenkins.plugins.fairlane.ticket.TicketOffice;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Follows preemptible freestyle builds through their build steps. */
@Extension
@Restricted(NoExternalUse.class)
public final class FreestyleWatcher extends BuildStepListener {
    private final Map<Ticket, FreestyleVictim> running = new ConcurrentHashMap<>();

    static FreestyleWatcher get() {
        return ExtensionList.lookupSingleton(FreestyleWatcher.class);
    }

    @Nullable
    FreestyleVictim victimOf(Ticket ticket) {
        return running.get(ticket);
    }

    @Override
    @SuppressWarnings("rawtypes") // core's signature
    public void started(AbstractBuild build, BuildStep step, BuildListener listener) {
        Executor executor = Executor.currentExecutor();
        if (step instanceof Builder
                && build instanceof FreeStyleBuild freestyle
                && executor != null
                && TicketOffice.isOpen()) {
            Hook.PREEMPTION.run(() -> {
                Ticket ticket = build.getAction(Ticket.class);
                if (ticket != null
                        && ticket.state()
                                .specAnywhere(FairlaneSettings.get().policy())
                                .preemptible()) {
                    running.computeIfAbsent(ticket, key -> new FreestyleVictim(freestyle, key, executor))
                            .stepStarted();
                }
            });
        }
    }

    @Override
    @SuppressWarnings("rawtypes") // core's signature
    public void finished(AbstractBuild build, BuildStep step, BuildListener listener, boolean canContinue) {
        tell(build, running::get, victim -> victim.stepEnded(canContinue));
    }

    private static void tell(
            Run<?, ?> build, Function<Ticket, @Nullable FreestyleVictim> find, Consumer<FreestyleVictim> news) {
        Hook.PREEMPTION.run(() ->
                Optional.ofNullable(build.getAction(Ticket.class)).map(find).ifPresent(news));
    }

    /** Comes after the publishers, and while the log is still open, but before the Naginator plugin looks. */
    @Extension(ordinal = 1)
    public static final class Completion extends RunListener<FreeStyleBuild> {
        @Override
        public void onCompleted(FreeStyleBuild build, TaskListener listener) {
            tell(build, get().running::remove, FreestyleVictim::completed);
        }
    }
}

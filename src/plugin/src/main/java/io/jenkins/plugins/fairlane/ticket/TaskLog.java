package io.jenkins.plugins.fairlane.ticket;

import hudson.Extension;
import hudson.model.Run;
import hudson.model.TaskListener;
import hudson.model.listeners.RunListener;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.TaskRequest;
import io.jenkins.plugins.fairlane.engine.policy.TaskSpec;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** A task's way to its build's log. Any thread may use it, but not under the queue lock. */
@Restricted(NoExternalUse.class)
public final class TaskLog {
    private static final String PREFIX = "[Fairlane] ";
    private static final int MOST_UNSAID = 20;

    private List<Supplier<String>> unsaid = List.of();
    private @Nullable TaskListener listener;

    TaskLog() {}

    /** Opens a new task's log, and tells it if it may not have what it asked for. */
    static void begin(Ticket ticket, String label, TaskListener listener) {
        ticket.log().open(listener);
        Policy policy = FairlaneSettings.get().policy();
        if (policy.enforcedAnywhere()) {
            TaskRequest request = ticket.state().request();
            TaskSpec.of(policy, ticket.state().origin().job(), request.at(request.block(), label), policy.topLevel())
                    .loweredRequests()
                    .forEach(ticket.log()::say);
        }
    }

    public void say(String line) {
        sayWhenOpen(() -> line);
    }

    /** Writes a line, or keeps it until there is a log. */
    public void sayWhenOpen(Supplier<String> line) {
        TaskListener known;
        synchronized (this) {
            known = listener;
            if (known == null) {
                unsaid = Stream.concat(unsaid.stream(), Stream.of(line))
                        .skip(unsaid.size() < MOST_UNSAID ? 0 : 1)
                        .collect(Collectors.toUnmodifiableList());
                return;
            }
        }
        write(known, line.get());
    }

    /** For a task that may have ended, and so may have no way of its own any more. */
    public static void write(TaskListener log, String line) {
        log.getLogger().println(PREFIX + line);
    }

    void open(TaskListener log) {
        List<Supplier<String>> lines;
        synchronized (this) {
            listener = log;
            lines = unsaid;
            unsaid = List.of();
        }
        lines.forEach(this::sayWhenOpen);
    }

    synchronized void close() {
        listener = null;
    }

    /** A freestyle build has a log only once it starts. */
    @Extension
    public static final class OfBuilds extends RunListener<Run<?, ?>> {
        @Override
        public void onStarted(Run<?, ?> run, TaskListener listener) {
            Hook.EVENT.run(() -> run.getActions(Ticket.class)
                    .forEach(ticket -> begin(ticket, ticket.state().label(), listener)));
        }
    }
}

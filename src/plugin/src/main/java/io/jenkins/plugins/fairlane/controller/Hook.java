package io.jenkins.plugins.fairlane.controller;

import hudson.model.Computer;
import hudson.security.ACL;
import hudson.security.ACLContext;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import jenkins.model.Jenkins;
import jenkins.util.Timer;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Fairlane's entry points. Whatever Jenkins calls goes through one, and so runs as SYSTEM, whoever the build runs as,
 * and fails without reaching its caller.
 */
@Restricted(NoExternalUse.class)
public enum Hook {
    SORTER("planning a pass"),
    CAN_RUN("deciding whether to park an item"),
    CAN_TAKE("checking an item against the plan"),
    BALANCER("handing an item to its agent"),
    SUBMISSION("reading a new queue item"),
    EVENT("following builds, jobs and agents"),
    LISTENER("following the schedule"),
    PREEMPTION("preempting a task"),
    TIMEOUT("failing a task that has waited too long"),
    PUSH("following the builds of a pull request"),
    LOCKS("following Lockable Resources"),
    REPAIR("mending what a crash or an abort left behind"),
    SAMPLING("measuring agents and tasks"),
    STATUS("updating its page"),
    HOUSEKEEPING("doing its housekeeping"),
    REBUILD("reading past builds"),
    WHAT_IF("replaying the record"),
    PROVISIONER("getting agents from a cloud");

    private static final String MEANWHILE =
            ". Until a pass succeeds, tasks that ask for a resource or have maxBuilds wait; mode: off lets them start.";

    private final String activity;
    private final AtomicInteger unfinished = new AtomicInteger();

    Hook(String activity) {
        this.activity = activity;
    }

    /** The work's result, or the fallback's if it fails, which administrators are then told. */
    public <T extends @Nullable Object> T call(Callable<T> work, Supplier<T> fallback) {
        // The queue's thread is SYSTEM already, and asks about every pair of an item and an agent.
        ACLContext system = Jenkins.getAuthentication2() == ACL.SYSTEM2 ? null : ACL.as2(ACL.SYSTEM2);
        try {
            Problems.onEntry.accept(this);
            return work.call();
        } catch (InterruptedException shutdown) {
            Thread.currentThread().interrupt();
        } catch (Exception | LinkageError | AssertionError | StackOverflowError failure) {
            Problems.get().failed(this, failure);
        } finally {
            if (system != null) {
                system.close();
            }
        }
        return fallback.get();
    }

    /** Returns whether the work came to its end. */
    public boolean run(Work work) {
        return call(
                () -> {
                    work.run();
                    return true;
                },
                () -> false);
    }

    /** For work that may block, and so belongs neither under the queue lock nor on Jenkins' few timer threads. */
    public CompletableFuture<Void> inBackground(Work work) {
        unfinished.incrementAndGet();
        return CompletableFuture.runAsync(() -> run(work), Computer.threadPoolForRemoting)
                .whenComplete((done, failure) -> unfinished.decrementAndGet());
    }

    /** The same after a delay. */
    public void later(Duration delay, Work work) {
        Timer.get().schedule(() -> inBackground(work), delay.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Whether any of its work in the background has yet to end. Tests wait for that. */
    public boolean underWay() {
        return unfinished.get() > 0;
    }

    /** What administrators are told. */
    String describe(Throwable failure) {
        boolean ofPass = this == SORTER || this == CAN_RUN || this == CAN_TAKE || this == BALANCER;
        return "Fairlane failed while " + activity + ", and Jenkins went on without it: " + failure
                + (ofPass ? MEANWHILE : "");
    }

    /** What an entry point does. */
    public interface Work {
        void run() throws Exception;
    }
}

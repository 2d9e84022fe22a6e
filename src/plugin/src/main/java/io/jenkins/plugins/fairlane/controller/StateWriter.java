package io.jenkins.plugins.fairlane.controller;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.Queue;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * The one way to change scheduling state. The writer is the thread that has entered here, and it holds the queue lock.
 * Threads that must not wait for that lock post events instead. What they read is immutable once
 * published. Statistics are no scheduling state, and have small locks of their own.
 */
@Extension
@Restricted(NoExternalUse.class)
public final class StateWriter {
    private final Deque<Hook.Work> events = new ConcurrentLinkedDeque<>();
    private volatile @Nullable Thread writer;

    /** Leaves an event for the writer, which applies them in order before it does anything else. */
    public static void post(Hook.Work event) {
        get().events.add(event);
    }

    /** The same for an event that may let something start. */
    public static void postAndPass(Hook.Work event) {
        post(event);
        requestPass();
    }

    public static void requestPass() {
        Optional.ofNullable(Jenkins.getInstanceOrNull())
                .ifPresent(jenkins -> jenkins.getQueue().scheduleMaintenance());
    }

    /** For the queue's own hooks, and for Fairlane's background threads, which can afford to wait for the lock. */
    public static void write(Runnable change) {
        StateWriter state = get();
        if (state.writer == Thread.currentThread()) {
            change.run();
        } else {
            Queue.withLock(() -> state.enter(change));
        }
    }

    /** The same, for a change or a reading with a result. */
    public static <T extends @Nullable Object> T call(Supplier<T> change) {
        AtomicReference<T> result = new AtomicReference<>();
        write(() -> result.set(change.get()));
        return result.get();
    }

    /** Fails on any thread but the writer. */
    public static void check() {
        if (get().writer != Thread.currentThread()) {
            throw new IllegalStateException(Thread.currentThread().getName() + " may not change scheduling state");
        }
    }

    private void enter(Runnable change) {
        writer = Thread.currentThread();
        try {
            for (Hook.Work event = events.poll(); event != null; event = events.poll()) {
                Hook.EVENT.run(event);
            }
            change.run();
        } finally {
            writer = null;
        }
    }

    private static StateWriter get() {
        return ExtensionList.lookupSingleton(StateWriter.class);
    }
}

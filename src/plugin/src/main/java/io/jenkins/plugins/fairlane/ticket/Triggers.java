package io.jenkins.plugins.fairlane.ticket;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.Executor;
import hudson.model.Queue;
import hudson.model.Run;
import hudson.model.queue.QueueTaskFuture;
import java.lang.management.LockInfo;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Finds out which freestyle builds wait for a build that they have queued. No API says so, but a build step waits on
 * the queue item's future, and the JVM knows what each thread waits on.
 */
@Extension
@Restricted(NoExternalUse.class)
public final class Triggers {
    /** By the id of the queue item, which has several if requests were merged. Changed only under the queue lock. */
    private final Map<Long, List<Trigger>> byItem = new ConcurrentHashMap<>();

    public static Triggers get() {
        return ExtensionList.lookupSingleton(Triggers.class);
    }

    /** The build whose step this thread runs. */
    static @Nullable Run<?, ?> currentBuild() {
        return Thread.currentThread() instanceof Executor executor
                        && executor.getCurrentExecutable() instanceof Run<?, ?> run
                        && run.isBuilding()
                ? run
                : null;
    }

    /**
     * Nests the tasks of triggered builds in the builds that wait for them just now. For the writer, before it plans.
     *
     * @param tickets of all that waits or runs
     */
    public void review(Supplier<Stream<Ticket>> tickets) {
        if (byItem.isEmpty()) {
            return;
        }
        List<ThreadInfo> threads = threadsThatWait();
        Map<Long, String> parents = new HashMap<>();
        byItem.forEach((item, triggers) -> {
            triggers.removeIf(Trigger::isOver);
            triggers.stream()
                    .filter(trigger -> threads.stream().anyMatch(trigger::waitsIn))
                    .findFirst()
                    .ifPresent(trigger -> parents.put(item, trigger.task()));
        });
        byItem.values().removeIf(List::isEmpty);
        tickets.get().forEach(ticket -> ticket.update(state -> nest(state, parents)));
    }

    /** The build on this thread has queued the item. */
    void watch(Queue.Item item) {
        Run<?, ?> build = Objects.requireNonNull(currentBuild());
        @SuppressWarnings("deprecation") // its successor came after Java 17
        long ownThread = Thread.currentThread().getId();
        long newestThread = LongStream.of(threadIds()).max().orElseThrow();
        byItem.computeIfAbsent(item.getId(), id -> new ArrayList<>())
                .add(new Trigger(build, build.getAction(Ticket.class).id(), item.getFuture(), ownThread, newestThread));
    }

    boolean watches(long item) {
        return byItem.containsKey(item);
    }

    /** A task that has started with what its trigger holds stays nested, or the trigger could lend that again. */
    private static TaskState nest(TaskState state, Map<Long, String> parents) {
        Upstream upstream = state.upstream();
        if (upstream == null
                || upstream.triggeredItem == null
                || upstream.block != null && state.assignment() != null) {
            return state;
        }
        return state.from(state.origin(), upstream.withBlock(parents.get(upstream.triggeredItem)));
    }

    /** Without stack traces, this stops no thread. */
    private static List<ThreadInfo> threadsThatWait() {
        return Stream.of(ManagementFactory.getThreadMXBean().getThreadInfo(threadIds()))
                .filter(thread -> thread != null && thread.getLockInfo() != null)
                .toList();
    }

    private static long[] threadIds() {
        return ManagementFactory.getThreadMXBean().getAllThreadIds();
    }

    /** One build's request for another. */
    private record Trigger(Run<?, ?> build, String task, QueueTaskFuture<?> future, long ownThread, long newestThread) {
        /** The future is not asked: whoever cancels it holds its monitor while waiting for the queue lock. */
        boolean isOver() {
            return !build.isLogUpdated();
        }

        /** A step may start threads to wait for several builds at once. An older thread is somebody else's. */
        boolean waitsIn(ThreadInfo thread) {
            return (thread.getThreadId() == ownThread || thread.getThreadId() > newestThread)
                    && (is(thread.getLockInfo(), future) || is(thread.getLockInfo(), future.getStartCondition()));
        }

        private static boolean is(LockInfo lock, Object monitor) {
            return lock.getIdentityHashCode() == System.identityHashCode(monitor)
                    && lock.getClassName().equals(monitor.getClass().getName());
        }
    }
}

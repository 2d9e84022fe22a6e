package io.jenkins.plugins.fairlane.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.FreeStyleProject;
import hudson.model.Label;
import hudson.model.Queue;
import hudson.model.ResourceList;
import hudson.model.queue.SubTask;
import hudson.security.ACL;
import hudson.security.AccessControlled;
import java.io.Serial;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import jenkins.model.Jenkins;
import jenkins.model.queue.AsynchronousExecution;
import org.springframework.security.core.Authentication;

/** Tasks that behave in the queue as a Pipeline's blocks do, without the Pipeline. They run until they are told. */
final class Batch {
    private static final AtomicInteger SERIAL = new AtomicInteger();

    private final List<Queue.Task> tasks = new ArrayList<>();
    private final Collection<Hold> running = new ConcurrentLinkedQueue<>();
    private final CountDownLatch unstarted;

    /** The tasks take turns through the owners, and through the labels. */
    Batch(int count, List<FreeStyleProject> owners, String... labels) {
        unstarted = new CountDownLatch(count);
        for (int i = 0; i < count; i++) {
            tasks.add(new Block(owners.get(i % owners.size()), Jenkins.get().getLabel(labels[i % labels.length])));
        }
    }

    /** All at one instant, as far as a pass can tell. */
    Batch submit() {
        Queue.withLock(() -> tasks.forEach(task -> Jenkins.get().getQueue().schedule2(task, 0)));
        return this;
    }

    Batch awaitAllRunning() throws InterruptedException {
        assertThat(unstarted.await(10, TimeUnit.MINUTES)).as("all tasks ran").isTrue();
        return this;
    }

    /** A task that Jenkins is still starting would end only once the queue lock is free. */
    Batch awaitAllHeld() throws InterruptedException {
        awaitAllRunning();
        Agents.await("Jenkins holds all tasks", () -> running.stream().allMatch(hold -> hold.getExecutor() != null));
        return this;
    }

    long unstarted() {
        return unstarted.getCount();
    }

    /** Ends those that run. */
    void finish() {
        finish(Integer.MAX_VALUE);
    }

    /** Ends at most so many, and says how many. */
    int finish(int most) {
        int ended = 0;
        for (Iterator<Hold> holds = running.iterator(); ended < most && holds.hasNext(); ended++) {
            holds.next().completed(null);
            holds.remove();
        }
        return ended;
    }

    void cancel() {
        tasks.forEach(Jenkins.get().getQueue()::cancel);
    }

    private final class Block implements Queue.TransientTask, AccessControlled {
        private final FreeStyleProject owner;
        private final Label label;
        private final String name = "block-" + SERIAL.incrementAndGet();

        Block(FreeStyleProject owner, Label label) {
            this.owner = owner;
            this.label = label;
        }

        @Override
        public String getName() {
            return name;
        }

        @Override
        public String getDisplayName() {
            return name;
        }

        @Override
        public String getFullDisplayName() {
            return name;
        }

        @Override
        public String getUrl() {
            return owner.getUrl();
        }

        @Override
        public Queue.Task getOwnerTask() {
            return owner;
        }

        @Override
        public ACL getACL() {
            return owner.getACL();
        }

        @Override
        public Label getAssignedLabel() {
            return label;
        }

        @Override
        public ResourceList getResourceList() {
            return new ResourceList();
        }

        /** As Pipeline does. The inherited method uses reflection on every call, which would flatter Fairlane. */
        @Override
        public Authentication getDefaultAuthentication2(Queue.Item item) {
            return ACL.SYSTEM2;
        }

        @Override
        public Queue.Executable createExecutable() {
            return new Queue.Executable() {
                @Override
                public SubTask getParent() {
                    return Block.this;
                }

                @Override
                public void run() {
                    Hold hold = new Hold();
                    running.add(hold);
                    unstarted.countDown();
                    throw hold;
                }

                @Override
                public String toString() {
                    return name;
                }
            };
        }
    }

    private static final class Hold extends AsynchronousExecution {
        @Serial
        private static final long serialVersionUID = 1L;

        @Override
        public void interrupt(boolean forShutdown) {
            completed(null);
        }

        @Override
        public boolean blocksRestart() {
            return false;
        }

        @Override
        public boolean displayCell() {
            return true;
        }
    }
}

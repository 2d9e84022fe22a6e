package io.jenkins.plugins.fairlane.testing;

import java.util.concurrent.CountDownLatch;
import jenkins.util.Timer;

/** Occupies all of Jenkins' timer threads, so that no periodic work runs until it is closed. */
final class StoppedTimer implements AutoCloseable {
    private static final int THREADS = 10;

    private final CountDownLatch occupied = new CountDownLatch(THREADS);
    private final CountDownLatch closed = new CountDownLatch(1);

    /** Returns once the work that was under way has ended. */
    void stop() throws InterruptedException {
        for (int thread = 0; thread < THREADS; thread++) {
            Timer.get().submit(() -> {
                occupied.countDown();
                closed.await();
                return null;
            });
        }
        occupied.await();
    }

    @Override
    public void close() {
        closed.countDown();
    }
}

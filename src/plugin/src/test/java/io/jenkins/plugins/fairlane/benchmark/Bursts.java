package io.jenkins.plugins.fairlane.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.queue.PassReport;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import java.time.Duration;
import jenkins.model.Jenkins;

/** Times how long a burst takes from its submission until all of it runs. Jenkins makes its passes by itself. */
final class Bursts {
    /** On two cores, the compiler is still catching up with the queue's code ten seconds in. */
    private static final Duration WARM_UP = Duration.ofSeconds(15);

    private static final Duration MEASURING = Duration.ofSeconds(8);

    private Bursts() {}

    /** @param warmUpTasks the size of the bursts that each contender starts before it is timed */
    static Samples measure(Arena arena, int agents, int executors, int tasks, int warmUpTasks) throws Exception {
        Samples millis = new Samples();
        arena.agents().provide(agents, executors);
        for (Contender contender : arena.contenders()) {
            arena.switchboard().select(contender);
            PassReport before = Scheduler.get().report();
            Samples.repeatFor(WARM_UP, () -> start(arena, warmUpTasks));
            System.gc();
            Samples.repeatFor(MEASURING, () -> millis.add(contender, start(arena, tasks)));
            Arena.checkWhoPlanned(contender, before);
        }
        return millis;
    }

    private static double start(Arena arena, int tasks) throws Exception {
        int idle = arena.agents().idle();
        Batch batch = arena.batch(tasks, "any");
        long began = System.nanoTime();
        batch.submit().awaitAllRunning();
        long nanos = System.nanoTime() - began;
        assertThat(arena.agents().busy()).as("busy executors").isEqualTo(tasks);
        batch.finish();
        Agents.await("the burst has ended", () -> arena.agents().idle() == idle);
        // A pass that the endings asked for must not pick up the next burst's work for free.
        Jenkins.get().getQueue().scheduleMaintenance().get();
        Jenkins.get().getQueue().clearLeftItems();
        return nanos / 1e6;
    }
}

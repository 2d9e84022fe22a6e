package io.jenkins.plugins.fairlane.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.queue.PassReport;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import java.time.Duration;
import java.time.Instant;
import jenkins.model.Jenkins;

/** Times how long a burst takes from its submission until all of it runs. Jenkins makes its passes by itself. */
final class Bursts {
    /** On two cores, the compiler is still catching up with the queue's code ten seconds in. */
    private static final Duration WARM_UP = Duration.ofSeconds(15);

    private static final Duration MEASURING = Duration.ofSeconds(8);
    private static final Duration PROFILING = Duration.ofSeconds(20);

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
            Samples.repeatFor(
                    MEASURING, () -> millis.add(contender, start(arena, tasks).millis()));
            Arena.checkWhoPlanned(contender, before);
        }
        return millis;
    }

    /** The same, and then Fairlane's bursts once more under the profiler, which would have slowed the timed ones. */
    static Samples measureAndProfile(Arena arena, int agents, int executors, int tasks, int warmUpTasks)
            throws Exception {
        Samples samples = measure(arena, agents, executors, tasks, warmUpTasks);
        arena.switchboard().select(Contender.FAIRLANE);
        PassReport before = Scheduler.get().report();
        // Another contender may have run last, and left the code compiled for its own ways.
        Samples.repeatFor(MEASURING, () -> start(arena, tasks));
        try (Profile profile = new Profile()) {
            Samples.repeatFor(PROFILING, () -> profile.count(start(arena, tasks)));
            samples.setPercentOfProfile(profile.percentOfFairlane());
        }
        Arena.checkWhoPlanned(Contender.FAIRLANE, before);
        return samples;
    }

    private static Profile.Span start(Arena arena, int tasks) throws Exception {
        int idle = arena.agents().idle();
        Batch batch = arena.batch(tasks, "any");
        Instant from = Instant.now();
        long began = System.nanoTime();
        batch.submit().awaitAllRunning();
        long nanos = System.nanoTime() - began;
        assertThat(arena.agents().busy()).as("busy executors").isEqualTo(tasks);
        batch.finish();
        Agents.await("the burst has ended", () -> arena.agents().idle() == idle);
        // A pass that the endings asked for must not pick up the next burst's work for free.
        Jenkins.get().getQueue().scheduleMaintenance().get();
        Jenkins.get().getQueue().clearLeftItems();
        return new Profile.Span(from, Duration.ofNanos(nanos));
    }
}

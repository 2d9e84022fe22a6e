package io.jenkins.plugins.fairlane.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Computer;
import hudson.model.Queue;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.queue.PassReport;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jenkins.model.Jenkins;

/** Compares each kind of pass with stock's, over queues of several lengths beside idle executors of another label. */
final class Sweep {
    private static final List<Integer> QUEUED = List.of(1000, 3000, 10_000);

    /** A pass that parks or releases happens once in a cell, so the cells that are quick and close come thrice. */
    private static final List<Integer> IDLE = List.of(0, 10, 0, 10, 0, 10, 100, 600);

    private static final int EXECUTORS_PER_LABEL = Agents.FARM * Agents.EXECUTORS / 2;
    private static final Duration MEASURING = Duration.ofMillis(400);
    private static final int MOST_STARTS = 9;
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private final Queue queue = Jenkins.get().getQueue();
    private final Arena arena;
    private final Map<String, Map<Kind, Samples>> cells = new LinkedHashMap<>();

    private Sweep(Arena arena) {
        this.arena = arena;
    }

    /** Prints every figure, and returns the one that is worst against stock. */
    static Samples measure(Arena arena, Target target) throws Exception {
        new Sweep(arena).takeTurns(QUEUED.get(0));
        Sweep sweep = new Sweep(arena);
        for (int queued : QUEUED) {
            sweep.takeTurns(queued);
        }
        sweep.cells.forEach((cell, kinds) -> QueueBenchmark.print(cell
                + kinds.entrySet().stream()
                        .map(kind -> String.format(
                                Locale.ROOT,
                                "  %s %.1f/%.1f%s",
                                Keys.word(kind.getKey()),
                                kind.getValue().median(Contender.FAIRLANE),
                                kind.getValue().median(Contender.STOCK),
                                target.isMissed(kind.getValue()) ? " MISSED" : ""))
                        .collect(Collectors.joining())));
        return sweep.cells.values().stream()
                .flatMap(kinds -> kinds.values().stream())
                .max(Comparator.comparingDouble(target.figure()))
                .orElseThrow();
    }

    private void takeTurns(int queued) throws Exception {
        for (Contender contender : arena.contenders()) {
            arena.switchboard().select(Contender.FAIRLANE);
            arena.agents().provide(Agents.FARM, Agents.EXECUTORS);
            Batch wanted = arena.batch(EXECUTORS_PER_LABEL, "linux").submit().awaitAllHeld();
            List<Batch> others = new ArrayList<>(
                    List.of(arena.batch(EXECUTORS_PER_LABEL, "windows").submit().awaitAllHeld()));
            queue.scheduleMaintenance().get();
            arena.switchboard().select(contender);
            PassReport before = Scheduler.get().report();
            Batch backlog = arena.batch(queued, "linux").submit();
            queue.scheduleMaintenance().get();

            for (int idle : IDLE) {
                String cell = String.format(Locale.ROOT, "  %,6d queued, %3d idle:", queued, idle);
                measureCell(
                        cells.computeIfAbsent(cell, absent -> new EnumMap<>(Kind.class)),
                        contender,
                        idle,
                        wanted,
                        others);
            }

            Arena.checkWhoPlanned(contender, before);
            assertThat(queue.getItems().length).as("queued").isBetween(queued - IDLE.size() * MOST_STARTS, queued);
            queue.clear();
            // The latest task may still be starting.
            Agents.await("all tasks have ended", () -> {
                Stream.concat(Stream.of(wanted, backlog), others.stream()).forEach(Batch::finish);
                return arena.agents().busy() == 0;
            });
            queue.clearLeftItems();
        }
        arena.switchboard().select(Contender.FAIRLANE);
    }

    /** It begins and, unless that would take stock minutes, ends with every executor busy. */
    private void measureCell(Map<Kind, Samples> kinds, Contender contender, int idle, Batch wanted, List<Batch> others)
            throws Exception {
        Function<Kind, DoubleConsumer> note = kind ->
                millis -> kinds.computeIfAbsent(kind, absent -> new Samples()).add(contender, millis);
        locked(() -> {
            if (idle > 0) {
                int left = idle;
                for (Batch batch : others) {
                    left -= batch.finish(left);
                }
                note.apply(Kind.PARK).accept(passes(contender));
            }
            assertThat(arena.agents().idle()).as("idle executors").isEqualTo(idle);
            Samples.repeatFor(MEASURING, () -> note.apply(Kind.SETTLED).accept(pass()));
            Samples.repeatFor(MEASURING, () -> {
                Batch one = arena.batch(1, "linux").submit();
                note.apply(Kind.ARRIVAL).accept(passes(contender));
                one.cancel();
            });
        });
        long end = System.nanoTime() + MEASURING.toNanos();
        for (int start = 0; start == 0 || start < MOST_STARTS && System.nanoTime() < end; start++) {
            locked(() -> {
                wanted.finish(1);
                note.apply(Kind.START).accept(passes(contender));
                assertThat(arena.agents().idle())
                        .as("idle executors after a start")
                        .isEqualTo(idle);
            });
        }
        if (idle > 0 && idle < EXECUTORS_PER_LABEL) {
            Batch refill = arena.batch(idle, "windows");
            others.add(refill);
            locked(() -> {
                refill.submit();
                note.apply(Kind.RELEASE).accept(passes(contender));
            });
            refill.awaitAllHeld();
        }
    }

    /** Stock makes one pass for a change. Fairlane makes more until one finds nothing new, and the dearest counts. */
    private double passes(Contender contender) {
        double most = pass();
        while (contender == Contender.FAIRLANE && asksForMore()) {
            most = Math.max(most, pass());
        }
        return most;
    }

    private boolean asksForMore() {
        PassReport report = Scheduler.get().report();
        long blocked =
                Arrays.stream(queue.getItems()).filter(Queue.Item::isBlocked).count();
        return !report.plan().starts().isEmpty()
                || report.plan().nextPassAt() <= report.snapshot().now()
                || blocked > report.parked().size();
    }

    private double pass() {
        long began = THREADS.getCurrentThreadCpuTime();
        queue.maintain();
        return (THREADS.getCurrentThreadCpuTime() - began) / 1e6;
    }

    /** The lock keeps Jenkins' own passes from competing. */
    private static void locked(Samples.Trial trial) throws Exception {
        Callable<Void> made = () -> {
            trial.make();
            return null;
        };
        Computer.threadPoolForRemoting.submit(() -> Queue.withLock(made)).get();
    }

    private enum Kind {
        /** Nothing has changed. */
        SETTLED,
        /** One more task is queued. */
        ARRIVAL,
        /** An executor comes free and a task takes it, which may first have to be released. */
        START,
        /** The other label's executors have just become idle, so that the tail may be parked. */
        PARK,
        /** They are taken again, so that it may be released. */
        RELEASE
    }
}

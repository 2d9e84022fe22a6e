package io.jenkins.plugins.fairlane.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Computer;
import hudson.model.Queue;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.queue.PassReport;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.IntUnaryOperator;
import java.util.function.ObjDoubleConsumer;
import java.util.stream.Stream;
import jenkins.model.Jenkins;

/**
 * Compares each kind of pass with stock's, over queues of several lengths beside idle executors of another label. A shared
 * host changes its speed within seconds, so the two take short turns at one queue, and only turns of one round are compared.
 */
final class Sweep {
    private static final List<Integer> QUEUED = List.of(1000, 3000, 10_000);
    private static final List<Integer> IDLE = List.of(0, 10, 100, 600);
    private static final int ROUNDS = 7;

    /** Passes of a few milliseconds vary most, and take least time to repeat. */
    private static final int QUICK_ROUNDS = 15;

    private static final int EXECUTORS_PER_LABEL = Agents.FARM * Agents.EXECUTORS / 2;
    private static final Duration WARM_UP = Duration.ofSeconds(15);
    private static final Duration MEASURING = Duration.ofMillis(100);
    private static final Duration QUIET = Duration.ofMillis(30);
    private static final int MOST_STARTS = 3;
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private final Queue queue = Jenkins.get().getQueue();
    private final Arena arena;
    private final int queued;
    private final List<Batch> wanted = new ArrayList<>();
    private final List<Batch> others = new ArrayList<>();
    private boolean parked;

    private Sweep(Arena arena, int queued) throws Exception {
        this.arena = arena;
        this.queued = queued;
        arena.switchboard().select(Contender.FAIRLANE);
        arena.agents().provide(Agents.FARM, Agents.EXECUTORS);
        wanted.add(arena.batch(EXECUTORS_PER_LABEL, "linux").submit().awaitAllHeld());
    }

    /** Prints every figure, and returns the one that is worst against stock. */
    static Samples measure(Arena arena, Target target) throws Exception {
        Comparator<Samples> byFigure = Comparator.comparingDouble(target.figure());
        new Sweep(arena, QUEUED.get(0)).warmUp();
        List<Samples> all = new ArrayList<>();
        for (int queued : QUEUED) {
            new Sweep(arena, queued)
                    .measure(idle -> queued < 10_000 && idle < 100 ? QUICK_ROUNDS : ROUNDS)
                    .forEach((idle, kinds) -> {
                        StringBuilder line =
                                new StringBuilder(String.format(Locale.ROOT, "  %,6d queued, %3d idle:", queued, idle));
                        kinds.forEach((kind, rounds) -> {
                            Samples median =
                                    rounds.stream().sorted(byFigure).toList().get(rounds.size() / 2);
                            all.add(median);
                            System.out.println(queued + " queued, " + idle + " idle, " + kind + " by round: "
                                    + rounds.stream()
                                            .map(round -> String.format(
                                                    Locale.ROOT,
                                                    "%.2f",
                                                    target.figure().applyAsDouble(round)))
                                            .toList());
                            line.append(String.format(
                                    Locale.ROOT,
                                    "  %s %.1f/%.1f%s",
                                    Keys.word(kind),
                                    median.median(Contender.FAIRLANE),
                                    median.median(Contender.STOCK),
                                    target.isMissed(median) ? " MISSED" : ""));
                        });
                        QueueBenchmark.print(line.toString());
                    });
        }
        return Collections.max(all, byFigure);
    }

    /** The engine runs only when something has changed, so it takes longer to be compiled than Jenkins' loops do. */
    private void warmUp() throws Exception {
        fillUp();
        locked(() -> Samples.repeatFor(WARM_UP, () -> arrival(Contender.FAIRLANE)));
        measure(idle -> 1);
    }

    /** Each round's samples, by the number of idle executors. Where Fairlane parks, one round takes stock long enough. */
    private Map<Integer, Map<Kind, List<Samples>>> measure(IntUnaryOperator rounds) throws Exception {
        Map<Integer, Map<Kind, List<Samples>>> cells = new TreeMap<>();
        List<Contender> order = new ArrayList<>(arena.contenders());
        for (int idle : IDLE) {
            Map<Kind, List<Samples>> kinds = cells.computeIfAbsent(idle, absent -> new EnumMap<>(Kind.class));
            parked = false;
            for (int round = 0; round < rounds.applyAsInt(idle) && !parked; round++) {
                Map<Kind, Samples> samples = new EnumMap<>(Kind.class);
                for (Contender contender : order) {
                    takeTurn(contender, idle, samples);
                }
                samples.forEach((kind, own) ->
                        kinds.computeIfAbsent(kind, absent -> new ArrayList<>()).add(own));
                Collections.reverse(order);
            }
        }
        queue.clear();
        // The latest task may still be starting.
        Agents.await("all tasks have ended", () -> {
            Stream.concat(wanted.stream(), others.stream()).forEach(Batch::finish);
            return arena.agents().busy() == 0;
        });
        queue.clearLeftItems();
        return cells;
    }

    /** Stock gets the items without their tickets, as it would have them. */
    private void takeTurn(Contender contender, int idle, Map<Kind, Samples> samples) throws Exception {
        fillUp();
        Map<Long, Ticket> tickets = new HashMap<>();
        locked(() -> {
            arena.switchboard().select(contender);
            for (Queue.Item item : contender == Contender.FAIRLANE ? new Queue.Item[0] : queue.getItems()) {
                tickets.put(item.getId(), Ticket.of(item));
                item.removeActions(Ticket.class);
            }
        });
        PassReport before = Scheduler.get().report();
        timePasses(
                contender,
                idle,
                (kind, millis) ->
                        samples.computeIfAbsent(kind, absent -> new Samples()).add(contender, millis));
        Arena.checkWhoPlanned(contender, before);
        locked(() -> {
            for (Queue.Item item : queue.getItems()) {
                Optional.ofNullable(tickets.get(item.getId())).ifPresent(item::addAction);
            }
            arena.switchboard().select(Contender.FAIRLANE);
        });
    }

    /** Every turn begins with every executor busy, the whole backlog, and nothing parked. */
    private void fillUp() throws Exception {
        others.add(arena.batch(arena.agents().idle(), "windows").submit().awaitAllHeld());
        Agents.await(
                "the latest start has left the queue",
                () -> queue.getPendingItems().isEmpty());
        locked(() -> {
            wanted.add(arena.batch(queued - queue.getItems().length, "linux").submit());
            passes(Contender.FAIRLANE);
            assertThat(queue.getItems()).hasSize(queued).allMatch(Queue.Item::isBuildable);
        });
    }

    private void timePasses(Contender contender, int idle, ObjDoubleConsumer<Kind> note) throws Exception {
        locked(() -> {
            int left = idle;
            for (Batch batch : others) {
                left -= batch.finish(left);
            }
            awaitOtherThreads();
            if (idle > 0) {
                note.accept(Kind.PARK, passes(contender));
                parked |= Arrays.stream(queue.getItems()).anyMatch(Queue.Item::isBlocked);
            }
            assertThat(arena.agents().idle()).as("idle executors").isEqualTo(idle);
            Samples.repeatFor(MEASURING, () -> note.accept(Kind.SETTLED, pass()));
            Samples.repeatFor(MEASURING, () -> note.accept(Kind.ARRIVAL, arrival(contender)));
        });
        long end = System.nanoTime() + MEASURING.toNanos();
        for (int start = 0; start == 0 || start < MOST_STARTS && System.nanoTime() < end; start++) {
            locked(() -> {
                assertThat(wanted.get(0).finish(1)).as("tasks ended").isOne();
                awaitOtherThreads();
                note.accept(Kind.START, passes(contender));
                assertThat(arena.agents().idle())
                        .as("idle executors after a start")
                        .isEqualTo(idle);
            });
        }
        // Filling all of the label's executors would take stock minutes.
        if (idle > 0 && idle < EXECUTORS_PER_LABEL) {
            Batch refill = arena.batch(idle, "windows");
            others.add(refill);
            locked(() -> {
                refill.submit();
                awaitOtherThreads();
                note.accept(Kind.RELEASE, passes(contender));
            });
            refill.awaitAllHeld();
        }
    }

    private double arrival(Contender contender) throws IOException {
        Batch one = arena.batch(1, "linux").submit();
        double millis = passes(contender);
        one.cancel();
        return millis;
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

    /** Two processors are often one core, where a forecast or the compiler beside a pass would stretch its CPU time. */
    private static void awaitOtherThreads() throws InterruptedException {
        ProcessHandle jvm = ProcessHandle.current();
        Duration before;
        do {
            before = jvm.info().totalCpuDuration().orElseThrow();
            Thread.sleep(QUIET.toMillis());
        } while (jvm.info().totalCpuDuration().orElseThrow().minus(before).compareTo(QUIET.dividedBy(2)) > 0);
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

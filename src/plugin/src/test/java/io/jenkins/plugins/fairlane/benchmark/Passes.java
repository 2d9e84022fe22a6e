package io.jenkins.plugins.fairlane.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.model.Computer;
import hudson.model.Node;
import hudson.model.Queue;
import hudson.model.queue.CauseOfBlockage;
import hudson.model.queue.QueueTaskDispatcher;
import io.jenkins.plugins.fairlane.engine.plan.Obstacle;
import io.jenkins.plugins.fairlane.engine.plan.Wait;
import io.jenkins.plugins.fairlane.queue.PassReport;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import io.jenkins.plugins.fairlane.testing.Refusal;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import io.jenkins.plugins.fairlane.ticket.TicketOffice;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import jenkins.model.Jenkins;

/** Measures the CPU time of one {@link Queue#maintain} over a backlog of which nothing can start. */
final class Passes {
    private static final Duration WARM_UP = Duration.ofSeconds(2);
    private static final Duration MEASURING = Duration.ofSeconds(1);
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private final Queue queue = Jenkins.get().getQueue();
    private final Samples millis = new Samples();
    private final Arena arena;
    private final Batch occupants;
    private final int busy;
    private final int idle;
    private Runnable prepareOthers = () -> {};

    /** Starts the occupants, which stay for all turns, and checks how many executors they leave idle. */
    Passes(Arena arena, int agents, Batch occupants, int idle) throws Exception {
        this.arena = arena;
        this.occupants = occupants;
        this.busy = agents * Agents.EXECUTORS - idle;
        this.idle = idle;
        arena.switchboard().select(Contender.FAIRLANE);
        arena.agents().provide(agents, Agents.EXECUTORS);
        occupants.submit().awaitAllRunning();
    }

    /**
     * Gives everyone but Fairlane a dispatcher that refuses the agents at their maxLoad, at the cost of a look-up.
     *
     * @param first whether it is asked before durable-task's, which scans the queue for every pair
     */
    Passes withRefusingDispatcher(boolean first) {
        Set<String> full = Arrays.stream(Jenkins.get().getComputers())
                .filter(computer -> computer.countBusy() == 2)
                .map(Computer::getName)
                .collect(Collectors.toSet());
        assertThat(full).as("agents with two heavy tasks").hasSize(busy / 2);
        Refusal refusal = new Refusal("the agent is at its maxLoad");
        QueueTaskDispatcher refusing = new QueueTaskDispatcher() {
            @Override
            public CauseOfBlockage canTake(Node node, Queue.BuildableItem item) {
                return full.contains(node.getNodeName()) ? refusal : null;
            }
        };
        prepareOthers = () -> arena.switchboard().add(refusing, first);
        return this;
    }

    /**
     * @param rounds how many turns stock and Fairlane take; a rival takes one
     * @param reason why Fairlane must find that the backlog waits
     */
    Samples measure(int rounds, int queued, Obstacle reason, Samples.Trial submit) throws Exception {
        for (int round = 0; round < rounds; round++) {
            for (Contender contender : (round == 0 ? arena : arena.withoutRivals()).contenders()) {
                arena.switchboard().select(contender);
                takeTurn(contender, queued, reason, submit);
            }
        }
        arena.switchboard().select(Contender.FAIRLANE);
        occupants.finish();
        return millis;
    }

    private void takeTurn(Contender contender, int queued, Obstacle reason, Samples.Trial submit) throws Exception {
        PassReport before = Scheduler.get().report();
        QueueTaskDispatcher gate = new Gate();
        arena.switchboard().add(gate, true);
        submit.make();
        Agents.await("the backlog is queued", () -> backlog(Queue.BlockedItem.class) == queued);
        if (contender == Contender.FAIRLANE && reason == Obstacle.IN_LINE) {
            // Clouds are asked by other threads, which the lock below would shut out.
            arena.switchboard().remove(gate);
            queue.maintain();
            Agents.await(
                    "the cloud is at its cap",
                    () -> Scheduler.get().report().plan().waits().stream().allMatch(wait -> waitsFor(reason, wait)));
        }
        Callable<Void> passes = () -> {
            arena.switchboard().remove(gate);
            if (contender != Contender.FAIRLANE) {
                prepareOthers.run();
            }
            System.gc();
            Samples.repeatFor(WARM_UP, queue::maintain);
            Samples.repeatFor(MEASURING, () -> millis.add(contender, timePass()));
            Arena.checkWhoPlanned(contender, before);
            checkSituation(contender, queued, reason);
            queue.clear();
            return null;
        };
        // The lock keeps Jenkins' own passes from competing. The thread has as short a stack as theirs, which matters
        // because core's check of a freestyle job throws exceptions.
        Computer.threadPoolForRemoting.submit(() -> Queue.withLock(passes)).get();
        Agents.await(
                "the backlog's builds have ended",
                () -> Arrays.stream(Jenkins.get().getComputers())
                        .allMatch(computer -> computer.getOneOffExecutors().isEmpty()));
        queue.clearLeftItems();
    }

    /** At a cloud's cap, the first in line have agents that are starting. */
    private static boolean waitsFor(Obstacle expected, Wait wait) {
        Obstacle obstacle = wait.reason().obstacle();
        return obstacle == expected || expected == Obstacle.IN_LINE && obstacle == Obstacle.STARTING;
    }

    private double timePass() {
        long began = THREADS.getCurrentThreadCpuTime();
        queue.maintain();
        return (THREADS.getCurrentThreadCpuTime() - began) / 1e6;
    }

    private void checkSituation(Contender contender, int queued, Obstacle reason) {
        assertThat(arena.agents().busy()).as("busy executors").isEqualTo(busy);
        assertThat(arena.agents().idle()).as("idle executors").isEqualTo(idle);
        if (contender == Contender.FAIRLANE) {
            assertThat(backlog(Queue.NotWaitingItem.class)).as("queued").isEqualTo(queued);
            List<Wait> waits = Scheduler.get().report().plan().waits();
            assertThat(waits).hasSize(queued).allMatch(wait -> waitsFor(reason, wait));
            assertThat(waits.stream().map(wait -> wait.task().team()).distinct())
                    .hasSize(Math.min(queued, Jobs.TEAMS));
            assertThat(waits.stream().map(wait -> wait.task().load()).distinct())
                    .hasSize(Jobs.MOST_LOAD);
        } else {
            assertThat(backlog(Queue.BuildableItem.class)).as("buildable").isEqualTo(queued);
            assertThat(queue.getItems()).as("untouched by Fairlane").allMatch(item -> Ticket.of(item) == null);
        }
    }

    private long backlog(Class<? extends Queue.Item> state) {
        return Arrays.stream(queue.getItems())
                .filter(item -> state.isInstance(item) && TicketOffice.needsExecutor(item))
                .count();
    }

    /** Keeps the backlog blocked while it builds up, which would otherwise take stock minutes. */
    private static final class Gate extends QueueTaskDispatcher {
        private static final Refusal CLOSED = new Refusal("the backlog is building up");

        @Override
        public CauseOfBlockage canRun(Queue.Item item) {
            return TicketOffice.needsExecutor(item) ? CLOSED : null;
        }
    }
}

package io.jenkins.plugins.fairlane.benchmark;

import io.jenkins.plugins.fairlane.engine.history.AgentHistory;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.pass.Pass;
import io.jenkins.plugins.fairlane.engine.plan.Outcome;
import io.jenkins.plugins.fairlane.engine.plan.Plan;
import io.jenkins.plugins.fairlane.engine.policy.BuildFacts;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import io.jenkins.plugins.fairlane.engine.policy.TaskRequest;
import io.jenkins.plugins.fairlane.engine.policy.TaskSpec;
import io.jenkins.plugins.fairlane.engine.snapshot.Agent;
import io.jenkins.plugins.fairlane.engine.snapshot.Build;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.engine.snapshot.LabelMatch;
import io.jenkins.plugins.fairlane.engine.snapshot.Phase;
import io.jenkins.plugins.fairlane.engine.snapshot.Provisioning;
import io.jenkins.plugins.fairlane.engine.snapshot.Running;
import io.jenkins.plugins.fairlane.engine.snapshot.RunningTasks;
import io.jenkins.plugins.fairlane.engine.snapshot.Snapshot;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.snapshot.TaskQueue;
import io.jenkins.plugins.fairlane.engine.snapshot.Timetable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** A farm with a long past, ten waiting tasks for each agent, and 100 idle executors whatever its size. */
final class BusyFarm {
    private static final int EXECUTORS = 4;
    private static final int IDLE_EXECUTORS = 100;

    /** Like the idle executors it does not grow, so that passes of each size have about as much to hand out. */
    private static final int PREEMPTIBLE_RUNNING = 100;

    private static final int LABELS = 10;
    private static final int TEAMS = 20;
    private static final int JOBS_PER_TEAM = 10;
    private static final int[] LOADS = {1, 5, 10, 20, 40};
    private static final int LOADS_THAT_FIT_FOURFOLD = 3;
    private static final double NOW = 100_000;

    private final SplittableRandom random = new SplittableRandom(1);
    private final Situation situation;
    private final Fleet fleet;
    private final Memory memory = new Memory();
    private final List<Running> running;
    private final TaskQueue queue;
    private long sequence;

    BusyFarm(Situation situation, int agents) {
        this.situation = situation;
        this.fleet = fleet(policy(situation), agents, situation == Situation.SIZED ? new Size(16, 65_536) : Size.NONE);
        fleet.hosts().forEach(this::addPast);
        this.running = running();
        this.queue = TaskQueue.of(waiting());
    }

    /** As after a task has started or ended, when those that run have to be sorted by agent again. */
    Plan pass() {
        return Pass.plan(
                new Snapshot(
                        NOW,
                        Phase.NORMAL,
                        fleet,
                        Set.of(),
                        Map.of(),
                        new RunningTasks(running),
                        queue,
                        Map.of(),
                        Provisioning.NONE,
                        Map.of()),
                memory);
    }

    /** Agents of four executors and a maxLoad of 40, spread over ten labels. */
    static Fleet fleet(Policy policy, int size, Size ofEach) {
        List<Agent> agents = new ArrayList<>();
        Map<String, LabelMatch> labels = new HashMap<>();
        for (int number = 0; number < size; number++) {
            String name = "build-agent-%04d".formatted(number);
            String label = label(number);
            agents.add(new Agent(name, Set.of(name, label), EXECUTORS, 40, false).sized(ofEach, null));
            labels.computeIfAbsent(label, absent -> new LabelMatch(new ArrayList<>(), List.of()))
                    .agents()
                    .add(name);
        }
        return new Fleet(new Timetable(policy, Timetable.ANY_MONDAY, 0), agents, List.of(), labels);
    }

    private static Policy policy(Situation situation) {
        List<?> teams = IntStream.range(0, TEAMS)
                .mapToObj(team -> Map.of("name", "team" + team, "jobs", "team" + team + "/**", "weight", 1 + team % 3))
                .toList();
        List<?> pools = IntStream.range(0, situation == Situation.OWNERS ? LABELS : 0)
                .mapToObj(pool -> Map.of("name", "pool" + pool, "labels", label(pool), "owner", "team" + pool))
                .toList();
        String preemption = situation == Situation.PREEMPTION ? "priority" : "never";
        String allocation = situation == Situation.EXCLUSIVE ? "exclusive" : "shared";
        String backfill = situation == Situation.NO_BACKFILL ? "none" : "reserve";
        return PolicyReader.read(Map.of(
                "teams",
                teams,
                "pools",
                pools,
                "preemption",
                preemption,
                "allocation",
                allocation,
                "backfill",
                backfill));
    }

    private static String label(int number) {
        return "label" + number % LABELS;
    }

    private void addPast(Host host) {
        for (int run = 0; run < AgentHistory.MOST_SAMPLES; run++) {
            double end = NOW - 1000.0 * (AgentHistory.MOST_SAMPLES - run);
            Task task = task(label(host.index()), 0, LOADS.length);
            Running past = new Running(task, host.name(), end - random.nextInt(30, 900));
            memory.ended(past, host, Outcome.DONE, end);
            if (host.isSized()) {
                // From 256 MB to 32 GB, and different for each job.
                double scale = new SplittableRandom(task.job().hashCode()).nextDouble(7);
                memory.measured(past, new Size(1 + scale, (int) (256 * Math.pow(2, scale))), Outcome.DONE);
            }
        }
    }

    private List<Running> running() {
        List<Host> hosts = fleet.hosts();
        int[] idle = new int[hosts.size()];
        int atOnce = situation == Situation.EXCLUSIVE ? EXECUTORS : 1;
        for (int left = IDLE_EXECUTORS; left > 0; ) {
            int index = random.nextInt(idle.length);
            if (idle[index] < EXECUTORS) {
                idle[index] += atOnce;
                left -= atOnce;
            }
        }
        List<Running> running = new ArrayList<>();
        for (Host host : hosts) {
            Task task = null;
            for (int executor = idle[host.index()]; executor < EXECUTORS; executor++) {
                Task next = task(label(host.index()), NOW - 2000, LOADS_THAT_FIT_FOURFOLD);
                task = task != null && host.exclusive() ? next.submittedAt(NOW - 2000, task.build()) : next;
                running.add(new Running(task, host.name(), NOW - random.nextInt(600)));
            }
        }
        return running;
    }

    private List<Task> waiting() {
        int count = 10 * fleet.hosts().size();
        return IntStream.range(0, count)
                .mapToObj(at -> task(label(random.nextInt(LABELS)), NOW - 1000 + 1000.0 * at / count, LOADS.length))
                .toList();
    }

    private Task task(String label, double submitted, int loads) {
        long number = sequence++;
        boolean branch = situation == Situation.WIDE_BUILD && random.nextBoolean();
        String job = branch ? "team0/wide" : "team" + random.nextInt(TEAMS) + "/job" + random.nextInt(JOBS_PER_TEAM);
        Build build = branch ? new Build(job, 0, 0) : new Build(job + "#" + number, submitted, number);
        int priority = branch ? 1 : random.nextInt(1, 6);
        int load = LOADS[random.nextInt(loads)];
        boolean preemptible = random.nextInt(EXECUTORS * fleet.hosts().size()) < PREEMPTIBLE_RUNNING;
        Options options = Options.parse(Map.of("priority", priority, "load", load, "preemptible", preemptible));
        TaskRequest request = new TaskRequest(options, Options.NONE, Options.NONE, BuildFacts.NONE, null);
        TaskSpec spec =
                TaskSpec.of(fleet.policy(), job, request, fleet.agentsOf(label).home());
        return new Task("task" + number, number, job, "", build, label, submitted, null, 1, spec, 0, null);
    }
}

package io.jenkins.plugins.fairlane.benchmark;

import hudson.model.FreeStyleProject;
import hudson.model.Queue;
import hudson.util.VersionNumber;
import io.jenkins.plugins.fairlane.cloud.TestCloud;
import io.jenkins.plugins.fairlane.engine.plan.Obstacle;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jenkins.model.Jenkins;

/** The situations, in an order in which the farm only grows. */
enum Row {
    DEEP("16 tasks on one agent of 16 executors, until all run", Target.timesLess(Contender.STOCK, 50)),
    SMALL("pass: 10 queued on 5 agents", Target.millisOverStock(1)),
    BURST(
            "burst of 1,000 on idle agents, until all run",
            Target.percentOfProfile(15),
            Target.timesLess(Contender.STOCK, 20),
            Target.timesLess(Contender.LEAST_LOAD, 4)),
    BUSY("pass: 5,000 queued, every executor busy", Target.timesStock(1.5, 0)),
    OTHER_LABEL(
            "pass: 5,000 queued, 600 idle of another label",
            // Since 2.532 Jenkins copies the whole queue for each parked item in each pass.
            Target.timesLess(Contender.STOCK, Jenkins.getVersion().isOlderThan(new VersionNumber("2.532")) ? 25 : 15)),
    REFUSED("pass: 1,000 queued, 600 idle because of maxLoad", Target.timesLess(Contender.STOCK, 40)),
    REFUSED_FIRST("  the same, with stock's refusal before durable-task", Target.none()),
    REFUSED_PIPELINE("  the same as refused, with real Pipeline blocks", Target.none()),
    REFUSED_FREESTYLE("  the same as refused, with real freestyle jobs", Target.none()),
    CLOUD("pass: 2,000 labels at a cloud's cap, 600 idle", Target.timesLess(Contender.STOCK, 10)),
    SWEEP("the worst pass of those above", Target.timesStock(1.5, 1));

    private static final int HALF = Agents.FARM * Agents.EXECUTORS / 2;
    private static final int REFUSED_TASKS = 1000;
    private static final int BRANCHES = 25;

    private final String situation;
    private final List<Target> targets;

    Row(String situation, Target... targets) {
        this.situation = situation;
        this.targets = List.of(targets);
    }

    /** Its name on the command line. */
    String word() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    String situation() {
        return situation;
    }

    List<Target> targets() {
        return targets;
    }

    Samples measure(Arena arena) throws Exception {
        Samples.Trial synthetic = () -> arena.batch(REFUSED_TASKS, "any").submit();
        return switch (this) {
            case DEEP -> Bursts.measure(arena, 1, 16, 16, 1);
            case SMALL -> busy(arena, 5, 0, "any", 10, "any");
            case BUSY -> busy(arena, Agents.FARM, 0, "any", 5000, "linux", "windows");
            case OTHER_LABEL -> busy(arena, Agents.FARM, HALF, "linux", 5000, "linux");
            case REFUSED -> refused(arena, false, 2, synthetic);
            case REFUSED_FIRST -> refused(arena.withoutRivals(), true, 1, synthetic);
            case REFUSED_PIPELINE -> refused(arena.withoutRivals(), false, 1, () -> startPipelines(arena));
            case REFUSED_FREESTYLE -> refused(arena.withoutRivals(), false, 1, () -> queueFreestyle(arena));
            case BURST -> Bursts.measureAndProfile(arena, Agents.FARM, Agents.EXECUTORS, 1000, 200);
            case CLOUD -> cloud(arena.withoutRivals());
            case SWEEP -> Sweep.measure(arena.withoutRivals(), targets.get(0));
        };
    }

    private static Samples busy(Arena arena, int agents, int idle, String occupied, int queued, String... wanted)
            throws Exception {
        return new Passes(arena, agents, arena.batch(agents * Agents.EXECUTORS - idle, occupied), idle)
                .measure(
                        // With no executor idle a pass is so brief that a moment's noise would decide.
                        idle == 0 ? 5 : 2,
                        queued,
                        Obstacle.EXECUTORS,
                        () -> arena.batch(queued, wanted).submit());
    }

    private static Samples refused(Arena arena, boolean refusalFirst, int rounds, Samples.Trial submit)
            throws Exception {
        return new Passes(arena, Agents.FARM, new Batch(HALF, arena.jobs().heavy(), "any"), HALF)
                .withRefusingDispatcher(refusalFirst)
                .measure(rounds, REFUSED_TASKS, Obstacle.ROOM, submit);
    }

    /** The cloud's twenty agents never come online, so that it stays at its cap. */
    private static Samples cloud(Arena arena) throws Exception {
        String[] labels = IntStream.range(0, 2000).mapToObj(at -> "pod-" + at).toArray(String[]::new);
        Passes passes = new Passes(arena, Agents.FARM, arena.batch(HALF, "linux"), HALF);
        Jenkins.get().clouds.add(new TestCloud("k8s", "pod").cap(20).startingIn(-1));
        Samples samples = passes.measure(
                2,
                labels.length,
                Obstacle.IN_LINE,
                () -> arena.batch(labels.length, labels).submit());
        Jenkins.get().clouds.clear();
        return samples;
    }

    private static void startPipelines(Arena arena) throws Exception {
        String script = IntStream.range(0, BRANCHES)
                .mapToObj(branch -> "b" + branch + ": { node('any') {} }")
                .collect(Collectors.joining(", ", "parallel ", ""));
        arena.jobs().pipelines(REFUSED_TASKS / BRANCHES, script).forEach(job -> job.scheduleBuild2(0));
    }

    private static void queueFreestyle(Arena arena) throws IOException {
        List<FreeStyleProject> jobs = arena.jobs().ordinary(REFUSED_TASKS);
        Queue.withLock(() -> jobs.forEach(job -> job.scheduleBuild2(0)));
    }
}

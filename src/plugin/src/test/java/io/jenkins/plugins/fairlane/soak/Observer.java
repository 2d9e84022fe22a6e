package io.jenkins.plugins.fairlane.soak;

import com.chikli.hudson.plugin.naginator.NaginatorAction;
import hudson.Extension;
import hudson.matrix.MatrixRun;
import hudson.model.Actionable;
import hudson.model.Node;
import hudson.model.ParametersAction;
import hudson.model.Queue;
import hudson.model.Result;
import hudson.model.Run;
import hudson.model.TaskListener;
import hudson.model.listeners.RunListener;
import hudson.model.queue.QueueListener;
import io.jenkins.plugins.fairlane.testing.TestClock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import org.jenkinsci.plugins.durabletask.executors.ContinuedTask;
import org.jenkinsci.plugins.workflow.graphanalysis.DepthFirstScanner;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;

/** Judges a soak run from Jenkins' queue, executors and results alone. It uses no class of Fairlane's. */
final class Observer {
    /** Static, because it has to see the first starts after a restart, before any test code runs. */
    private static volatile Observer watching;

    final Tally tally = new Tally();
    final List<String> violations = new CopyOnWriteArrayList<>();

    private final Map<String, Recipe> recipes;
    private final Map<String, List<Result>> results = new ConcurrentHashMap<>();
    private final Set<String> disturbed = ConcurrentHashMap.newKeySet();
    private final Set<String> lostAgents = ConcurrentHashMap.newKeySet();
    private final Set<Long> startedSinceRestart = ConcurrentHashMap.newKeySet();
    private final Set<String> completed = ConcurrentHashMap.newKeySet();
    private final Map<Long, Double> queuedAt = new ConcurrentHashMap<>();
    private final AtomicInteger stepped = new AtomicInteger();
    private final LoadedTwice loadedTwice = new LoadedTwice();
    private volatile List<Seat> resuming;
    private volatile Limits limits = Limits.NONE;

    Observer(List<Recipe> recipes) {
        this.recipes = recipes.stream().collect(Collectors.toMap(Recipe::job, recipe -> recipe));
    }

    static void install(Observer observer) {
        Optional.ofNullable(watching).ifPresent(before -> before.loadedTwice.close());
        watching = observer;
    }

    /** Call under the queue lock, together with the change of policy. */
    void expect(Limits inForce) {
        limits = inForce;
    }

    /** The time of day, by which hours and bookings go. Waits go by the time that has passed. */
    static double wallTime() {
        return TestClock.now() + watching.stepped.get();
    }

    void clockSteps(int seconds) {
        stepped.addAndGet(seconds);
    }

    Limits limits() {
        return limits;
    }

    void submitted(String build) {
        results.put(build, new CopyOnWriteArrayList<>());
    }

    /** A fault has hit this build or gate, so the build need not succeed. It must still end. */
    void disturbed(String buildOrGate) {
        disturbed.add(buildOrGate.split("/")[0]);
    }

    void cancelled(Work work) {
        disturbed(work.build());
        if (work.recipe().freestyle()) {
            ended(work.build(), Result.ABORTED, work.item());
        }
    }

    void lost(String agent) {
        Queue.withLock(() -> {
            lostAgents.add(agent);
            seats().stream()
                    .filter(seat -> seat.agent().equals(agent))
                    .forEach(seat -> disturbed(seat.work().build()));
        });
    }

    void back(String agent) {
        lostAgents.remove(agent);
    }

    /** Until {@link #resumed}, the blocks that run now count as running, whether or not Jenkins shows them yet. */
    void restarting() {
        startedSinceRestart.clear();
        resuming = seats();
    }

    void resumed() {
        resuming = null;
    }

    List<Seat> seats() {
        return Seat.all(recipes, item -> true);
    }

    List<Work> waiting() {
        return Arrays.stream(Jenkins.get().getQueue().getItems())
                .filter(item -> !(item.task instanceof Queue.FlyweightTask))
                .sorted(Comparator.comparingLong(Queue.Item::getId))
                .map(item -> Work.of(item, recipes))
                .toList();
    }

    IdleCheck lookAtIdleExecutors(Set<String> cleaningUp) {
        return new IdleCheck(
                limits,
                seats(),
                waiting(),
                cleaningUp,
                work -> TestClock.now() - queuedAt.getOrDefault(work.item().getId(), TestClock.now()));
    }

    /** For a build of parallel blocks that has the farm to itself. */
    void judgePlacement() {
        List<String> agents = seats().stream().map(Seat::agent).toList();
        if (agents.size() != Recipe.BRANCHES || Set.copyOf(agents).size() != (limits.gathers() ? 1 : agents.size())) {
            violations.add("a build should be " + (limits.gathers() ? "gathered" : "spread") + ", but is on " + agents);
        }
    }

    /** A preempted freestyle build is not built, and the one that repeats it has its name. */
    List<String> unfinished() {
        return results.entrySet().stream()
                .filter(build -> build.getValue().stream()
                        .noneMatch(result -> result != Result.NOT_BUILT || disturbed.contains(build.getKey())))
                .map(Map.Entry::getKey)
                .toList();
    }

    void judgeResults() {
        unfinished().forEach(build -> violations.add("build " + build + " never ended"));
        results.forEach((build, all) -> {
            List<Result> counted =
                    all.stream().filter(result -> result != Result.NOT_BUILT).toList();
            counted.forEach(result -> tally.add("builds that ended with " + result));
            if (counted.size() > 1
                    || !disturbed.contains(build) && counted.stream().anyMatch(Result.SUCCESS::isBetterThan)) {
                violations.add("build " + build + " should have succeeded once, but ended with " + all);
            }
        });
    }

    private void ended(String build, Result result, Actionable attempt) {
        List<Result> all = results.getOrDefault(build, new ArrayList<>());
        // Naginator's retry takes the place of a failure, and of nothing else.
        if (attempt.getAction(NaginatorAction.class) != null && all.remove(Result.FAILURE)) {
            tally.add("failures retried by Naginator");
        }
        all.add(result);
        if (result == Result.NOT_BUILT && !disturbed.contains(build)) {
            tally.add("preempted freestyle builds");
        }
    }

    /** An item that leaves the buildable ones with an executor is starting, and the pass still holds the lock. */
    private void leftBuildable(Queue.BuildableItem item) {
        if (item.task instanceof Queue.FlyweightTask) {
            return;
        }
        for (Seat seat : Seat.all(recipes, other -> other.getId() == item.getId())) {
            if (item.task instanceof ContinuedTask task && task.isContinued()) {
                tally.add("resumed blocks");
            } else {
                judgeStart(seat);
                startedSinceRestart.add(item.getId());
            }
        }
    }

    private void judgeStart(Seat start) {
        Work work = start.work();
        List<Seat> carried = resuming;
        List<Seat> others = Seat.all(
                recipes,
                item -> item.getId() != work.item().getId()
                        && (carried == null || startedSinceRestart.contains(item.getId())));
        others.addAll(carried == null ? List.of() : carried);
        Node agent = Jenkins.get().getNode(start.agent());
        if (lostAgents.contains(start.agent())) {
            disturbed(work.build());
        }
        if (work.nested(others)) {
            tally.add("nested starts");
            return;
        }
        tally.add("starts checked against limits");
        tally.add(
                "starts with named resources",
                work.recipe().wishes().licences() > 0 || work.recipe().wishes().emulator() ? 1 : 0);
        tally.add("starts on machines that Jenkins provisions", Pods.needsMachine(work) ? 1 : 0);
        tally.add("starts of builds whose memory is measured", LargeBuilds.includes(work) ? 1 : 0);
        tally.add("starts on pods", Pods.serves(work) ? 1 : 0);
        Stream.of(limits.capOn(work, others), limits.limitOn(agent, work, others), keepIdleOn(start, others))
                .filter(Objects::nonNull)
                .forEach(limit -> violations.add(work + " exceeds " + limit + " on " + start.agent()
                        + (carried == null ? "" : " just after a restart") + ", beside "
                        + others.stream()
                                .filter(seat -> seat.agent().equals(start.agent())
                                        || seat.work().build().equals(work.build()))
                                .toList()));
    }

    /** A taker keeps the room that was freed for it, and the observer cannot tell takers. */
    private String keepIdleOn(Seat start, List<Seat> others) {
        boolean applies =
                !limits.preempts() && limits.keepsIdleFrom(Jenkins.get().getNode(start.agent()), start.work());
        return applies
                        && limits.idleForOwner(
                                        Jenkins.get().getNodes(),
                                        Stream.concat(others.stream(), Stream.of(start))
                                                .toList())
                                < limits.keepIdle()
                ? "keepIdle"
                : null;
    }

    @Extension
    public static final class Starts extends QueueListener {
        @Override
        public void onEnterBuildable(Queue.BuildableItem item) {
            Optional.ofNullable(watching)
                    .ifPresent(observer -> observer.queuedAt.putIfAbsent(item.getId(), TestClock.now()));
        }

        @Override
        public void onLeaveBuildable(Queue.BuildableItem item) {
            Observer observer = watching;
            try {
                if (observer != null) {
                    observer.leftBuildable(item);
                }
            } catch (RuntimeException failure) {
                // The queue would swallow it, and the start would pass unjudged.
                observer.violations.add("the start of " + item + " could not be judged: " + failure);
            }
        }
    }

    @Extension
    public static final class Ends extends RunListener<Run<?, ?>> {
        @Override
        public void onCompleted(Run<?, ?> run, TaskListener listener) {
            Observer observer = watching;
            if (observer == null || run instanceof MatrixRun) {
                return;
            }
            if (!observer.completed.add(run.getExternalizableId()) && observer.loadedTwice.excuses(run)) {
                observer.tally.add("Pipelines that ended twice, since Throttle had them loaded twice");
            } else {
                observer.tally.add("tasks that gave up after maxWaitSeconds", gaveUp(run) ? 1 : 0);
                observer.ended(Work.idIn(run.getAction(ParametersAction.class)), run.getResult(), run);
            }
        }
    }

    private static boolean gaveUp(Run<?, ?> run) {
        return run instanceof WorkflowRun pipeline
                && pipeline.getExecution() != null
                && new DepthFirstScanner()
                        .allNodes(pipeline.getExecution()).stream()
                                .anyMatch(node -> node.getError() != null
                                        && String.valueOf(node.getError()
                                                        .getError()
                                                        .getMessage())
                                                .contains("maxWaitSeconds"));
    }

    boolean isDisturbed(String gate) {
        return disturbed.contains(gate.split("/")[0]);
    }
}

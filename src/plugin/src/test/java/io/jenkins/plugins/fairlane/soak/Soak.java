package io.jenkins.plugins.fairlane.soak;

import hudson.matrix.MatrixBuild;
import hudson.model.Executor;
import hudson.model.ParametersAction;
import io.jenkins.plugins.fairlane.testing.Pause;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jenkins.model.Jenkins;
import org.jvnet.hudson.test.JenkinsRule;

/** Keeps a farm busy in rounds: time passes, builds end, new ones arrive, faults strike, and the observer looks. */
final class Soak implements AutoCloseable {
    private static final int MOST_UNFINISHED = 60;
    private static final int FIRST_BUILDS = 5;

    /** So many more builds arrive at a reload or a quiet-down, so that even a short run has a queue then. */
    private static final int AT_AN_EVENT = 8;

    private static final int MOST_NEW_PER_ROUND = 20;

    /** Stopping a build takes a moment in which nothing seems to move, so an idle executor gets several looks. */
    private static final int LOOKS = 20;

    private static final int BARREN_ROUNDS = 3;
    private static final int LONGEST_BACK_OFF = 300;

    final Observer observer;
    final Faults faults;
    final List<Recipe> recipes;

    private final Random random;
    private final boolean policy;

    /** By the number of their build. */
    private final Map<String, Recipe> requests = new HashMap<>();

    /** The builds that had not ended when their folder moved. Pipeline finds those only while they stay in memory. */
    private final Set<String> moved = new HashSet<>();

    private TestFarm farm;
    private int submitted;

    /** @param policy whether Fairlane is given any */
    Soak(long seed, boolean policy) {
        this.policy = policy;
        random = new Random(seed);
        recipes = Recipe.draw(random, policy);
        observer = new Observer(recipes);
        faults = new Faults(random, observer);
        Observer.install(observer);
    }

    void begin(JenkinsRule rule) throws Exception {
        farm = new TestFarm(rule);
        if (policy) {
            faults.changePolicy(Limits.draw(random), Map.of());
        }
        for (int i = 0; i < 10; i++) {
            faults.addAgent(farm, i < 7 ? "linux" : "windows");
        }
        Pods.add(farm);
        for (Recipe recipe : recipes) {
            recipe.create(farm);
        }
    }

    /** Queues freestyle builds of which none starts before the next restart. */
    void queueFirstBuilds() throws Exception {
        Pause.set(true);
        recipes.stream()
                .filter(recipe -> recipe.kind() == Recipe.Kind.FREESTYLE)
                .limit(FIRST_BUILDS)
                .forEach(this::submit);
    }

    /** Lets the farm empty, and has the observer judge where a build's parallel blocks go. */
    void placeOnEmptyFarm() throws Exception {
        drain(() -> false);
        submit(Recipe.FAN_OUT);
        farm.settle();
        observer.judgePlacement();
    }

    /** Lets the farm empty, and one large build run, after which Fairlane must know its size. */
    void measureOnEmptyFarm() throws Exception {
        drain(() -> false);
        submit(LargeBuilds.RECIPE);
        farm.settle();
        drain(() -> false);
    }

    /** More than can run at once. */
    void submitLargeBuilds() {
        IntStream.range(0, LargeBuilds.TOO_MANY).forEach(again -> submit(LargeBuilds.RECIPE));
    }

    /** Runs as {@link #runUntil} does, with each of the administrator's events once on the way. */
    void runThroughEventsUntil(int builds) throws Exception {
        List<TestFarm.Changes> events =
                List.of(this::reload, this::quietDown, this::submitLargeBuilds, this::stepClock, this::moveFolder);
        int from = submitted;
        for (int i = 0; i < events.size(); i++) {
            runUntil(from + (builds - from) * (i + 1) / (events.size() + 1));
            events.get(i).make();
            look();
        }
        runUntil(builds);
    }

    private void reload() throws Exception {
        observer.tally.add("events: reloads from disk");
        submit(AT_AN_EVENT);
        Events.reload(farm);
    }

    private void quietDown() throws Exception {
        observer.tally.add("events: quiet-downs");
        recipes.stream().filter(recipe -> recipe.kind() == Recipe.Kind.MATRIX).forEach(this::submit);
        Events.quietDown(
                farm,
                () -> submit(AT_AN_EVENT),
                gate -> requests.get(gate.split("/")[0]).endsInQuietDown(),
                this::look);
    }

    private void stepClock() throws Exception {
        observer.tally.add("events: steps of the clock");
        int seconds = Events.drawClockStep(random);
        observer.clockSteps(seconds);
        farm.stepClock(seconds);
    }

    /** That of a job with parallel blocks and maxBuilds, so that one build must not count as two. */
    private void moveFolder() throws Exception {
        observer.tally.add("events: folders moved");
        List<Recipe> limited = recipes.stream()
                .filter(recipe -> recipe.wishes().maxBuilds() == 1)
                .toList();
        Recipe recipe = limited.get(random.nextInt(limited.size()));
        submit(recipe);
        Events.moveFolderOf(farm, recipe);
        observer.unfinished().stream()
                .filter(build -> requests.get(build).team().equals(recipe.team()))
                .forEach(moved::add);
    }

    void resume(JenkinsRule rule) throws Exception {
        farm = TestFarm.afterRestart(rule);
        observer.resumed();
        observer.tally.add("faults: restarts");
        look();
    }

    /** Runs until this many builds have been submitted in all, or until the queue is wedged. */
    void runUntil(int builds) throws Exception {
        for (int barren = 0; submitted < builds && barren < BARREN_ROUNDS; ) {
            int room = Math.min(
                    builds - submitted, MOST_UNFINISHED - observer.unfinished().size());
            boolean moved = letSomeEnd();
            submit(Math.min(room, MOST_NEW_PER_ROUND));
            faults.strike(farm);
            look();
            barren = moved || room > 0 ? 0 : barren + 1;
        }
    }

    /** Jenkins resumes neither freestyle or matrix builds nor blocks whose agent is gone, so those end first. */
    void prepareRestart() throws Exception {
        drain(() -> Collections.disjoint(moved, observer.unfinished()));
        Pause.set(true);
        farm.settle();
        abortMatrixBuilds();
        for (List<Work> doomed = unresumable(); !doomed.isEmpty(); doomed = unresumable()) {
            for (Work work : doomed) {
                List<String> gates = farm.running().keySet().stream()
                        .filter(gate -> gate.equals(work.build()) || gate.startsWith(work.build() + "/"))
                        .toList();
                gates.forEach(gate -> farm.release(gate, true));
                if (gates.isEmpty() && !work.recipe().freestyle()) {
                    faults.abort(work);
                }
            }
            farm.settle();
        }
        Events.save();
        observer.restarting();
    }

    /** Lets everything end, and has the observer judge the results. */
    void finish() throws Exception {
        drain(() -> false);
        observer.judgeResults();
        observer.waiting().forEach(work -> observer.violations.add(work + " is still queued"));
        observer.seats().forEach(seat -> observer.violations.add(seat.work() + " still holds an executor"));
    }

    /** Lets builds end without faults or new ones, until that is enough or nothing moves. */
    private void drain(BooleanSupplier enough) throws Exception {
        faults.reconnectAll();
        if (enough.getAsBoolean()) {
            return;
        }
        Pods.letFail(false);
        farm.advance(LONGEST_BACK_OFF);
        for (int barren = 0; barren < BARREN_ROUNDS && !enough.getAsBoolean(); ) {
            barren = letSomeEnd() || Pods.deleteIdle() > 0 ? 0 : barren + 1;
            look();
        }
    }

    void submit(int builds) {
        List<Recipe> started = recipes.stream()
                .filter(recipe -> recipe.kind() != Recipe.Kind.CHILD && recipe != LargeBuilds.RECIPE)
                .toList();
        for (int i = 0; i < builds; i++) {
            submit(started.get(random.nextInt(started.size())));
        }
    }

    void submit(Recipe recipe) {
        String id = String.valueOf(++submitted);
        requests.put(id, recipe);
        observer.submitted(id);
        observer.tally.add("builds submitted: " + recipe.kind().name().toLowerCase(Locale.ROOT));
        if (recipe.neighbour() != Neighbour.NONE) {
            observer.tally.add("builds beside other plugins");
        }
        recipe.submit(id);
    }

    void look() throws Exception {
        IdleCheck check;
        int looks = 0;
        do {
            farm.settle();
            check = observer.lookAtIdleExecutors(farm.running().entrySet().stream()
                    .filter(gate -> gate.getKey().endsWith(Recipe.CLEAN_UP))
                    .map(Map.Entry::getValue)
                    .collect(Collectors.toSet()));
        } while (!check.unexplained.isEmpty() && ++looks < LOOKS);
        observer.tally.add("looks at idle executors");
        observer.violations.addAll(check.unexplained);
        check.reasons.forEach((reason, count) -> observer.tally.add("idle beside a waiting task: " + reason, count));
    }

    @Override
    public void close() {
        Observer.install(null);
    }

    /** Returns whether any build stood at a gate, or has moved on by itself. */
    private boolean letSomeEnd() throws Exception {
        farm.advance(10 + random.nextInt(30));
        if (observer.waiting().stream().anyMatch(Pods::needsMachine)) {
            Pods.reviewDemand(farm);
        }
        Set<String> gates = farm.running().keySet();
        for (String gate : gates) {
            if (random.nextInt(5) < 2) {
                continue;
            }
            boolean cleanUp = gate.endsWith(Recipe.CLEAN_UP);
            boolean fails = !cleanUp && random.nextInt(40) == 0;
            if (fails) {
                observer.disturbed(gate);
                observer.tally.add("faults: tasks that fail");
            } else if (cleanUp && !observer.isDisturbed(gate)) {
                observer.tally.add("preempted blocks");
            }
            farm.release(gate, !fails);
        }
        if (!gates.isEmpty()) {
            return true;
        }
        // Other plugins leave it to Jenkins' timer to notice that they have let go.
        farm.periodicPass();
        return MatrixBuilds.catchUp();
    }

    /** Those in the queue too, since each starts as the one before it ends. */
    private void abortMatrixBuilds() throws Exception {
        while (MatrixBuilds.anyQueued() || !MatrixBuilds.running().isEmpty()) {
            List<MatrixBuild> builds = MatrixBuilds.running();
            MatrixBuilds.catchUp();
            for (MatrixBuild build : builds) {
                observer.disturbed(Work.idIn(build.getAction(ParametersAction.class)));
                Optional.ofNullable(build.getExecutor()).ifPresent(Executor::interrupt);
                farm.rule().waitForCompletion(build);
            }
            farm.periodicPass();
        }
    }

    private List<Work> unresumable() {
        return observer.seats().stream()
                .filter(seat ->
                        seat.work().recipe().freestyle() || Jenkins.get().getNode(seat.agent()) == null)
                .map(Seat::work)
                .toList();
    }
}

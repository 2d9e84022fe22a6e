package io.jenkins.plugins.fairlane.soak;

import hudson.matrix.MatrixBuild;
import hudson.model.Executor;
import hudson.model.ParametersAction;
import io.jenkins.plugins.fairlane.testing.Pause;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import jenkins.model.Jenkins;
import org.jvnet.hudson.test.JenkinsRule;

/** Keeps a farm busy in rounds: time passes, builds end, new ones arrive, faults strike, and the observer looks. */
final class Soak implements AutoCloseable {
    private static final int MOST_UNFINISHED = 60;
    private static final int MOST_NEW_PER_ROUND = 20;

    /** Stopping a build takes a moment in which nothing seems to move, so an idle executor gets several looks. */
    private static final int LOOKS = 20;

    private static final int BARREN_ROUNDS = 3;
    private static final int LONGEST_BACK_OFF = 300;

    final Observer observer;
    final Faults faults;
    final List<Recipe> recipes;

    private final Random random;
    private TestFarm farm;
    private int submitted;

    Soak(long seed) {
        random = new Random(seed);
        recipes = Recipe.draw(random);
        observer = new Observer(recipes);
        faults = new Faults(random, observer);
        Observer.install(observer);
    }

    void begin(JenkinsRule rule) throws Exception {
        farm = new TestFarm(rule);
        faults.changePolicy(Limits.draw(random), Map.of());
        for (int i = 0; i < 10; i++) {
            faults.addAgent(farm, i < 7 ? "linux" : "windows");
        }
        Pods.add(farm);
        for (Recipe recipe : recipes) {
            recipe.create(farm);
        }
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
        faults.reconnectAll();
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
        Pods.save();
        observer.restarting();
    }

    /** Lets everything end, and has the observer judge the results. */
    void finish() throws Exception {
        faults.reconnectAll();
        Pods.letFail(false);
        farm.advance(LONGEST_BACK_OFF);
        for (int barren = 0; barren < BARREN_ROUNDS; ) {
            barren = letSomeEnd() || Pods.deleteIdle() > 0 ? 0 : barren + 1;
            look();
        }
        observer.judgeResults();
        observer.waiting().forEach(work -> observer.violations.add(work + " is still queued"));
        observer.seats().forEach(seat -> observer.violations.add(seat.work() + " still holds an executor"));
    }

    void submit(int builds) {
        List<Recipe> started = recipes.stream()
                .filter(recipe -> recipe.kind() != Recipe.Kind.CHILD)
                .toList();
        for (int i = 0; i < builds; i++) {
            submit(started.get(random.nextInt(started.size())));
        }
    }

    void submit(Recipe recipe) {
        String id = String.valueOf(++submitted);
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

package io.jenkins.plugins.fairlane.soak;

import hudson.model.Executor;
import hudson.model.FreeStyleBuild;
import hudson.model.Job;
import hudson.model.ParametersAction;
import hudson.model.Result;
import hudson.model.Run;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import jenkins.model.Jenkins;
import org.jvnet.hudson.test.JenkinsRule;

/** Requests for builds whose results do not depend on the order in which they run, and the {@link Events} among them. */
record Play(List<Recipe> recipes, List<Request> requests, long pace) {
    private static final int REQUESTS_PER_ROUND = 4;
    private static final int BARREN_ROUNDS = 3;

    private static final Wishes ONE_BUILD = new Wishes(0, false, 1, false, false);
    private static final Recipe MOVED = Recipe.plain("web/branches", Recipe.Kind.PARALLEL, "linux", ONE_BUILD);

    /** Every job is asked for once, and about half of them twice. */
    static Play draw(Random random) {
        List<Recipe> recipes = Recipe.drawBesideOtherPlugins(random);
        recipes.add(MOVED);
        recipes.add(Recipe.plain("web/freestyle", Recipe.Kind.FREESTYLE, "linux", ONE_BUILD));
        List<Request> requests = new ArrayList<>();
        for (Recipe recipe : recipes) {
            for (int builds = 1 + random.nextInt(2); builds > 0; builds--) {
                requests.add(
                        new Request(recipe, random.nextInt(recipe.neighbour() == Neighbour.NAGINATOR ? 2 : 6) == 0));
            }
        }
        Collections.shuffle(requests, random);
        return new Play(recipes, requests, random.nextLong());
    }

    /** Goes on until nothing moves, and then clears the farm. The builds' names begin with the prefix. */
    Ending run(TestFarm farm, String prefix) throws Exception {
        Random random = new Random(pace);
        boolean quietened = quietDown(farm, prefix);
        int next = 0;
        for (int round = 0, barren = 0; barren < BARREN_ROUNDS; round++) {
            for (int i = 0; i < REQUESTS_PER_ROUND && next < requests.size(); i++, next++) {
                requests.get(next).recipe().submit(prefix + next);
            }
            switch (round) {
                case 2 -> Events.reload(farm);
                case 3 -> farm.stepClock(Events.drawClockStep(random));
                case 4 -> {
                    MOVED.submit(prefix + "moved");
                    Events.moveFolderOf(farm, MOVED);
                }
                default -> {}
            }
            farm.advance(30);
            farm.periodicPass();
            Set<String> gates = farm.running().keySet();
            for (String gate : gates) {
                if (random.nextInt(next < requests.size() ? 4 : 2) == 0) {
                    String id = gate.substring(prefix.length()).split("/")[0];
                    boolean fails = id.matches("\\d+")
                            && requests.get(Integer.parseInt(id)).fails();
                    farm.release(gate, !fails || gate.endsWith(Recipe.CLEAN_UP));
                    farm.settle();
                }
            }
            barren = !gates.isEmpty() || next < requests.size() || MatrixBuilds.catchUp() ? 0 : barren + 1;
        }
        Ending ending = ending(prefix, quietened);
        while (builds().stream().anyMatch(Run::isBuilding)
                || !Jenkins.get().getQueue().isEmpty()) {
            farm.abortAll();
            builds().stream().map(Run::getExecutor).filter(Objects::nonNull).forEach(Executor::interrupt);
        }
        return ending;
    }

    /** Returns whether a matrix build ended before a shutdown, although other builds were queued meanwhile. */
    private boolean quietDown(TestFarm farm, String prefix) throws Exception {
        recipes.stream()
                .filter(recipe -> recipe.kind() == Recipe.Kind.MATRIX)
                .forEach(recipe -> recipe.submit(prefix + "matrix"));
        AtomicBoolean ended = new AtomicBoolean();
        Events.quietDown(
                farm,
                () -> recipes.stream()
                        .filter(Recipe::freestyle)
                        .forEach(recipe -> recipe.submit(prefix + recipe.job().replace('/', '-'))),
                gate -> true,
                () -> ended.set(MatrixBuilds.running().isEmpty()));
        return ended.get();
    }

    private Ending ending(String prefix, boolean quietened) throws IOException {
        Map<String, List<Result>> results = new TreeMap<>();
        int preemptions = 0;
        for (Run<?, ?> build : builds()) {
            String id = Work.idIn(build.getAction(ParametersAction.class));
            boolean gaveWay = JenkinsRule.getLog(build).contains("[Fairlane] Preempted on");
            preemptions += gaveWay ? 1 : 0;
            // A freestyle build that gave way has another in its place.
            boolean replaced = gaveWay && build instanceof FreeStyleBuild && build.getResult() == Result.NOT_BUILT;
            if (id.startsWith(prefix) && !build.isBuilding() && !replaced) {
                results.computeIfAbsent(id.substring(prefix.length()), key -> new ArrayList<>())
                        .add(build.getResult());
            }
        }
        List<String> stuck = Arrays.stream(Jenkins.get().getQueue().getItems())
                .map(item -> item.task.getFullDisplayName() + ": " + item.getWhy())
                .toList();
        return new Ending(results, quietened, preemptions, stuck);
    }

    private List<Run<?, ?>> builds() {
        List<Run<?, ?>> builds = new ArrayList<>();
        for (Recipe recipe : recipes) {
            Job<?, ?> job = recipe.find();
            job.getBuilds().forEach(builds::add);
        }
        return builds;
    }

    /** @param fails whether each of its tasks fails, every time that it gets to its end */
    record Request(Recipe recipe, boolean fails) {}

    /**
     * @param results of the builds that ended, by the number of their request
     * @param quietened whether the matrix build ended while Jenkins was quieting down
     * @param preemptions how many builds gave way
     * @param stuck what was still queued, and why
     */
    record Ending(Map<String, List<Result>> results, boolean quietened, int preemptions, List<String> stuck) {}
}

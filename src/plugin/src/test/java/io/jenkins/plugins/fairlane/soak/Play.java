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
import jenkins.model.Jenkins;
import org.jvnet.hudson.test.JenkinsRule;

/** Requests for builds whose results do not depend on the order in which they run. */
record Play(List<Recipe> recipes, List<Request> requests, long pace) {
    private static final int REQUESTS_PER_ROUND = 4;
    private static final int BARREN_ROUNDS = 3;

    /** Every job is asked for once, and about half of them twice. */
    static Play draw(Random random) {
        List<Recipe> recipes = Recipe.drawBesideOtherPlugins(random);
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
        int next = 0;
        for (int barren = 0; barren < BARREN_ROUNDS; ) {
            for (int i = 0; i < REQUESTS_PER_ROUND && next < requests.size(); i++, next++) {
                requests.get(next).recipe().submit(prefix + next);
            }
            farm.advance(30);
            farm.periodicPass();
            Set<String> gates = farm.running().keySet();
            for (String gate : gates) {
                if (random.nextInt(next < requests.size() ? 4 : 2) == 0) {
                    Request request = requests.get(
                            Integer.parseInt(gate.substring(prefix.length()).split("/")[0]));
                    farm.release(gate, !request.fails() || gate.endsWith(Recipe.CLEAN_UP));
                    farm.settle();
                }
            }
            barren = !gates.isEmpty() || next < requests.size() || MatrixBuilds.catchUp() ? 0 : barren + 1;
        }
        Ending ending = ending(prefix);
        while (builds().stream().anyMatch(Run::isBuilding)
                || !Jenkins.get().getQueue().isEmpty()) {
            farm.abortAll();
            builds().stream().map(Run::getExecutor).filter(Objects::nonNull).forEach(Executor::interrupt);
        }
        return ending;
    }

    private Ending ending(String prefix) throws IOException {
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
        return new Ending(results, preemptions, stuck);
    }

    private List<Run<?, ?>> builds() {
        List<Run<?, ?>> builds = new ArrayList<>();
        for (Recipe recipe : recipes) {
            Job<?, ?> job = Jenkins.get().getItemByFullName(recipe.job(), Job.class);
            job.getBuilds().forEach(builds::add);
        }
        return builds;
    }

    /** @param fails whether each of its tasks fails, every time that it gets to its end */
    record Request(Recipe recipe, boolean fails) {}

    /**
     * @param results of the builds that ended, by the number of their request
     * @param preemptions how many builds gave way
     * @param stuck what was still queued, and why
     */
    record Ending(Map<String, List<Result>> results, int preemptions, List<String> stuck) {}
}

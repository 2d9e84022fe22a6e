package io.jenkins.plugins.fairlane.soak;

import com.cloudbees.hudson.plugins.folder.Folder;
import hudson.model.Items;
import hudson.model.Node;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import jenkins.model.Jenkins;

/** What administrators do to a whole controller while builds wait and run. Each begins and ends at rest. */
final class Events {
    private Events() {}

    /** Reload Configuration from Disk, after saving what the tests have changed only in memory. */
    static void reload(TestFarm farm) throws Exception {
        farm.settle();
        save();
        Jenkins.get().reload();
        // Jenkins leaves it to its timer to look at the queue that it has read.
        farm.periodicPass();
    }

    /** A pod was last saved before it came online. */
    static void save() throws Exception {
        Jenkins.get().save();
        for (Node node : Jenkins.get().getNodes()) {
            node.save();
        }
    }

    /** Moves the folder of this job into a new one, in which it still belongs to its team. */
    static void moveFolderOf(TestFarm farm, Recipe recipe) throws Exception {
        farm.settle();
        Folder team = farm.job(Folder.class, recipe.team());
        Items.move(
                (Folder) recipe.find().getParent(),
                team.createProject(
                        Folder.class, "moved-" + team.getAllItems(Folder.class).size()));
        farm.settle();
    }

    /** Two to three hours either way, so that the minute changes too, by which the soak run books an agent. */
    static int drawClockStep(Random random) {
        return (random.nextBoolean() ? 1 : -1) * (7200 + random.nextInt(3600));
    }

    /**
     * Prepares for shutdown while a matrix build runs, lets builds end until nothing moves, and cancels the shutdown.
     *
     * @param meanwhile submits other builds, which Jenkins will not start
     * @param mayEnd which gates to open; Jenkins pauses Pipelines, so none that a Pipeline stands at or waits for
     * @param look is called at each rest
     */
    static void quietDown(TestFarm farm, TestFarm.Changes meanwhile, Predicate<String> mayEnd, TestFarm.Changes look)
            throws Exception {
        farm.settle();
        MatrixBuilds.catchUp();
        farm.settle();
        Jenkins.get().doQuietDown();
        try {
            meanwhile.make();
            List<String> gates;
            do {
                farm.periodicPass();
                look.make();
                gates = farm.running().keySet().stream().filter(mayEnd).toList();
                gates.forEach(gate -> farm.release(gate, true));
                farm.settle();
                MatrixBuilds.catchUp();
            } while (!gates.isEmpty());
            look.make();
        } finally {
            Jenkins.get().doCancelQuietDown();
        }
        farm.settle();
    }
}

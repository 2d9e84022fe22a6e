package io.jenkins.plugins.fairlane.lock;

import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.util.List;
import org.jenkins.plugins.lockableresources.LockableResource;
import org.jenkins.plugins.lockableresources.LockableResourcesManager;
import org.jenkinsci.plugins.workflow.job.WorkflowRun;

/** Uses Lockable Resources as its page and Jenkinsfiles do. */
public final class Lockables {
    public static final String BOARDS = "resources: [{name: board, lockableLabel: arm}]";

    private Lockables() {}

    /** Starts a build that takes a lock, and stands at a gate of the job's name while it has it. */
    public static WorkflowRun locking(TestFarm farm, String job, String priority, String lock) throws Exception {
        return farm.pipeline(
                job, "withFairlane(priority: '%s') { lock(%s) { gate '%s' } }".formatted(priority, lock, job));
    }

    /** Starts a build that asks Fairlane for a board. Its gate is such as "job on arm-1". */
    public static WorkflowRun onBoard(TestFarm farm, String job, String options) throws Exception {
        return farm.pipeline(job, """
                withFairlane(resources: 'board', %s) {
                    node { lock(label: 'arm', quantity: 1, variable: 'BOARD') { gate "%s on ${env.BOARD}" } }
                }""".formatted(options, job));
    }

    /** arm-1, arm-2 and so on. */
    public static void addBoards(int count) {
        for (int board = 1; board <= count; board++) {
            LockableResourcesManager.get().createResourceWithLabel("arm-" + board, "arm");
        }
    }

    public static void reserve(String board) {
        LockableResourcesManager.get().reserve(named(board), "technician");
    }

    public static void unreserve(String board) {
        LockableResourcesManager.get().unreserve(named(board));
    }

    private static List<LockableResource> named(String name) {
        return List.of(LockableResourcesManager.get().fromName(name));
    }
}

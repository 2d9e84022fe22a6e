package io.jenkins.plugins.fairlane.soak;

import hudson.model.Node;
import hudson.model.Queue;
import hudson.slaves.SlaveComputer;
import io.jenkins.plugins.fairlane.cloud.OneShotAgent;
import io.jenkins.plugins.fairlane.cloud.OtherCloud;
import io.jenkins.plugins.fairlane.cloud.TestCloud;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import jenkins.model.Jenkins;

/**
 * The soak run's clouds. Fairlane orders the pods of one, which has a cap, a total load and a start-up time, and now and
 * then a pod fails to start. Jenkins provisions the machines of the other.
 */
final class Pods {
    static final String LABEL = "pod";
    static final String FLAKY = LABEL + "-flaky";
    static final String MACHINE = "machine";
    static final int TOTAL_LOAD = 12;

    private static final String NAME = "k8s";
    private static final int CAP = 5;
    private static final long START_MILLIS = 30;

    private Pods() {}

    static void add(TestFarm farm) throws Exception {
        farm.agent(OneShotAgent.HOST, 1, "").setMode(Node.Mode.EXCLUSIVE);
        Jenkins.get().clouds.add(new TestCloud(NAME, LABEL).cap(CAP).startingIn(START_MILLIS));
        Jenkins.get().clouds.add(new OtherCloud("other", MACHINE).cap(CAP));
    }

    /** Jenkins orders a machine in one review, and adds it in a later one. */
    static void reviewDemand(TestFarm farm) throws Exception {
        for (int review = 0; review < 2; review++) {
            OtherCloud.review();
            farm.settle();
        }
    }

    static boolean needsMachine(Work work) {
        return MACHINE.equals(work.recipe().label());
    }

    static Map<String, Object> pool() {
        return Map.of("name", "pods", "cloud", NAME, "totalLoad", TOTAL_LOAD);
    }

    static boolean serves(Work work) {
        return work.recipe().label().startsWith(LABEL);
    }

    /** Whether it is a pod or a machine, or the agent whose connection they share. */
    static boolean includes(Node agent) {
        return agent.getMode() == Node.Mode.EXCLUSIVE;
    }

    static void letFail(boolean failing) {
        Jenkins.get().clouds.get(TestCloud.class).failing(label -> failing && FLAKY.equals(label));
    }

    /** Deletes those whose tasks were cancelled, as their idle timeout would, and says how many. */
    static int deleteIdle() throws Exception {
        List<SlaveComputer> idle = new ArrayList<>();
        Queue.withLock(() -> Jenkins.get().getNodes().stream()
                .filter(node -> node instanceof OneShotAgent
                        && node.toComputer() != null
                        && node.toComputer().isOnline()
                        && node.toComputer().isIdle()
                        && node.isAcceptingTasks())
                .map(node -> (SlaveComputer) node.toComputer())
                .forEach(computer -> {
                    computer.setAcceptingTasks(false);
                    idle.add(computer);
                }));
        for (SlaveComputer computer : idle) {
            if (computer.getNode() instanceof OneShotAgent pod) {
                pod.terminate();
            }
        }
        return idle.size();
    }

    static boolean isEmpty() {
        return Jenkins.get().getNodes().stream()
                .noneMatch(node -> node.getLabelString().startsWith(LABEL));
    }
}

package io.jenkins.plugins.fairlane.testing;

import hudson.remoting.Callable;
import hudson.slaves.DumbSlave;
import io.jenkins.plugins.fairlane.sizing.Sampler;
import io.jenkins.plugins.fairlane.sizing.agent.Probe;
import io.jenkins.plugins.fairlane.sizing.agent.Reading;
import java.io.File;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jenkinsci.remoting.CallableDecorator;
import org.jenkinsci.remoting.RoleChecker;

/** Real agents whose measurements are changed on their way to the controller. */
public final class ChangedAnswers {
    private ChangedAnswers() {}

    /** On this machine of 8 CPUs and 16 GB, of which 10 are available, each task uses 1.5 CPUs and 2 GB. */
    public static UnaryOperator<Reading> ofMachine(String id, boolean killing) {
        return reading -> {
            Map<String, Reading.OfTask> tasks = new HashMap<>();
            reading.tasks()
                    .forEach((mark, task) -> tasks.put(
                            mark, new Reading.OfTask(task.seconds(), 1, 1.5, 2048, 2048, killing, List.of())));
            return new Reading(1, new Reading.OfMachine(id, 8, 16_384, 10_240), tasks);
        };
    }

    public static UnaryOperator<Reading> ofOtherSystem() {
        return reading -> new Reading(1, null, Map.of());
    }

    /** Until a pass has seen what the agents say now. */
    public static void sample(TestFarm farm) throws Exception {
        Sampler.get().sampleAll();
        farm.settle();
        farm.periodicPass();
    }

    /** Adds one with two executors. */
    public static void agent(TestFarm farm, String name, UnaryOperator<Reading> answers) throws Exception {
        DumbSlave agent = new DumbSlave(
                name,
                new File(farm.rule().jenkins.getRootDir(), "agents/" + name).getPath(),
                new InProcessLauncher(new CallableDecorator() {
                    @Override
                    public <V, T extends Throwable> Callable<V, T> userRequest(
                            Callable<V, T> request, Callable<V, T> stem) {
                        return request instanceof Probe ? new Changed<>(stem, answers) : stem;
                    }
                }));
        agent.setNumExecutors(2);
        farm.rule().jenkins.addNode(agent);
        agent.toComputer().connect(false).get();
        farm.settle();
    }

    private record Changed<V, T extends Throwable>(Callable<V, T> probe, UnaryOperator<Reading> answers)
            implements Callable<V, T> {
        @Override
        @SuppressWarnings("unchecked") // A probe's answer is a reading.
        public V call() throws T {
            return (V) answers.apply((Reading) probe.call());
        }

        @Override
        public void checkRoles(RoleChecker checker) {
            probe.checkRoles(checker);
        }
    }
}

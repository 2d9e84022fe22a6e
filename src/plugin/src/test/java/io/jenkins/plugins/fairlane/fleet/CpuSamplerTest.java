package io.jenkins.plugins.fairlane.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.remoting.Callable;
import hudson.slaves.DumbSlave;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.engine.snapshot.AgentSample;
import io.jenkins.plugins.fairlane.testing.FarmTest;
import io.jenkins.plugins.fairlane.testing.InProcessLauncher;
import java.io.File;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.jenkinsci.remoting.CallableDecorator;
import org.junit.jupiter.api.Test;

class CpuSamplerTest extends FarmTest {
    @Test
    void shouldSampleAgentsInTheBackgroundAndRankOneThatHangsLast() throws Exception {
        Hang hang = new Hang();
        DumbSlave hanging =
                new DumbSlave("a1", new File(jenkins.getRootDir(), "a1").getPath(), new InProcessLauncher(hang));
        jenkins.addNode(hanging);
        hanging.toComputer().connect(false).get();
        farm.agent("a2", 1, "");
        CpuSampler sampler = CpuSampler.get();

        farm.policy("machineMethod: cpu");

        // The first reading of a JVM may have no figure yet.
        while (!samplesIn(0).containsKey("a2")) {
            sampler.doRun();
            farm.settle();
        }
        hang.asked.acquire();
        sampler.doRun();
        farm.freestyle("job", "", "");

        assertThat(farm.running()).containsEntry("job", "a2");
        assertThat(farm.report().snapshot().samples()).containsOnlyKeys("a2");
        assertThat(farm.report().snapshot().samples().get("a2").idleCpus())
                .isBetween(0.0, (double) Runtime.getRuntime().availableProcessors());
        assertThat(hang.asked.availablePermits())
                .as("further requests to the agent that hangs")
                .isZero();
        assertThat(samplesIn(61)).as("old samples").isEmpty();
        hang.release.release(1000);
    }

    private static Map<String, AgentSample> samplesIn(double seconds) {
        return StateWriter.call(
                () -> CpuSampler.get().samples(SchedulerClock.get().now() + seconds));
    }

    /** Makes an agent hang whenever it is asked for a sample. */
    private static final class Hang extends CallableDecorator {
        final Semaphore asked = new Semaphore(0);
        final Semaphore release = new Semaphore(0);

        @Override
        public <V, T extends Throwable> Callable<V, T> userRequest(Callable<V, T> request, Callable<V, T> stem) {
            if (request instanceof IdleCpus) {
                asked.release();
                release.acquireUninterruptibly();
            }
            return stem;
        }
    }
}

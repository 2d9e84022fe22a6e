package io.jenkins.plugins.fairlane.fleet;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.Computer;
import hudson.model.PeriodicWork;
import hudson.remoting.VirtualChannel;
import io.jenkins.plugins.fairlane.controller.AgentNames;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.SchedulerClock;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.engine.policy.Mode;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.snapshot.AgentSample;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Level;
import java.util.logging.Logger;
import jenkins.model.Jenkins;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Asks each agent for its idle CPUs, one request at a time, so that an agent that hangs costs one thread at most. */
@Extension
@Restricted(NoExternalUse.class)
public final class CpuSampler extends PeriodicWork {
    private static final Logger LOGGER = Logger.getLogger(CpuSampler.class.getName());
    private static final Duration PERIOD = Duration.ofSeconds(10);
    private static final Duration VALID_FOR = Duration.ofMinutes(1);
    private static final int MOST_CPUS = 100_000;

    private final Map<String, AgentSample> samples = new HashMap<>();
    private final Set<VirtualChannel> asked = ConcurrentHashMap.newKeySet();

    public static CpuSampler get() {
        return ExtensionList.lookupSingleton(CpuSampler.class);
    }

    /** The samples that are still recent, by agent. For the writer. */
    public Map<String, AgentSample> samples(double now) {
        samples.values().removeIf(sample -> Math.abs(now - sample.taken()) > VALID_FOR.toSeconds());
        return Map.copyOf(samples);
    }

    @Override
    public long getRecurrencePeriod() {
        return PERIOD.toMillis();
    }

    @Override
    protected void doRun() {
        Policy policy = FairlaneSettings.get().policy();
        if (policy.mode() == Mode.OFF || !policy.choosesByCpu()) {
            return;
        }
        for (Computer computer : Jenkins.get().getComputers()) {
            VirtualChannel channel = computer.getChannel();
            if (channel != null && computer.getNumExecutors() > 0 && asked.add(channel)) {
                String agent = AgentNames.of(computer);
                Hook.EVENT.inBackground(() -> sample(agent, channel));
            }
        }
    }

    private void sample(String agent, VirtualChannel channel) {
        try {
            double taken = SchedulerClock.get().now();
            Double idle = channel.call(new IdleCpus());
            if (idle != null && idle >= 0 && idle <= MOST_CPUS) {
                StateWriter.post(() -> samples.put(agent, AgentSample.ofIdleCpus(taken, idle)));
            }
        } catch (IOException | InterruptedException | RuntimeException failure) {
            LOGGER.log(Level.FINE, failure, () -> "No CPU sample from " + agent);
        } finally {
            asked.remove(channel);
        }
    }
}

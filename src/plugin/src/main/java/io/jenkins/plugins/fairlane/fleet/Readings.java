package io.jenkins.plugins.fairlane.fleet;

import hudson.Extension;
import hudson.ExtensionList;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.engine.snapshot.AgentSample;
import io.jenkins.plugins.fairlane.engine.snapshot.Machine;
import java.util.Map;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** What the agents last said of themselves, by agent. Passes get the same maps until there is news. For any thread. */
@Extension
@Restricted(NoExternalUse.class)
public final class Readings {
    private static final double VALID_SECONDS = 60;

    private volatile Map<String, Measuring> measuring = Map.of();
    private volatile Map<String, Machine> machines = Map.of();
    private volatile Samples samples = new Samples(0, Map.of());

    public static Readings get() {
        return ExtensionList.lookupSingleton(Readings.class);
    }

    public Measuring measuring(String agent) {
        return measuring.getOrDefault(agent, Measuring.OFF);
    }

    /** None if sampling has stopped. */
    public Map<String, AgentSample> samples(double now) {
        Samples latest = samples;
        return Math.abs(now - latest.published()) > VALID_SECONDS ? Map.of() : latest.byAgent();
    }

    Map<String, Machine> machines() {
        return machines;
    }

    public void publish(Map<String, Measuring> states, Map<String, Machine> found) {
        measuring = Map.copyOf(states);
        if (!found.equals(machines)) {
            machines = Map.copyOf(found);
            StateWriter.requestPass();
        }
    }

    /** They wait for Jenkins' next pass. */
    public void publish(Map<String, AgentSample> byAgent, double now) {
        samples = new Samples(now, Map.copyOf(byAgent));
    }

    private record Samples(double published, Map<String, AgentSample> byAgent) {}
}

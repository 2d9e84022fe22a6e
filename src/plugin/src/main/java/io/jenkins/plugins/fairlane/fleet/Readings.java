package io.jenkins.plugins.fairlane.fleet;

import hudson.Extension;
import hudson.ExtensionList;
import java.util.Map;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** What the agents last said of themselves. */
@Extension
@Restricted(NoExternalUse.class)
public final class Readings {
    private volatile Map<String, Measuring> measuring = Map.of();

    public static Readings get() {
        return ExtensionList.lookupSingleton(Readings.class);
    }

    /** For any thread. */
    public Measuring measuring(String agent) {
        return measuring.getOrDefault(agent, Measuring.OFF);
    }

    public void publish(Map<String, Measuring> states) {
        measuring = states;
    }
}

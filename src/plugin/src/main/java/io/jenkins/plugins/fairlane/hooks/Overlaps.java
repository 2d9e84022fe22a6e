package io.jenkins.plugins.fairlane.hooks;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.PluginManager;
import hudson.PluginWrapper;
import hudson.model.AdministrativeMonitor;
import hudson.model.LoadBalancer;
import hudson.model.PeriodicWork;
import hudson.model.queue.QueueSorter;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.engine.policy.Mode;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import jenkins.model.Jenkins;
import org.jenkinsci.Symbol;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Finds other plugins that order the queue or choose agents. While Fairlane enforces, their settings lapse. */
@Extension
@Restricted(NoExternalUse.class)
public final class Overlaps extends PeriodicWork {
    /** Core wraps whichever balancer it is given, so one that is installed can only be told by its plugin. */
    private static final List<String> BALANCER_PLUGINS = List.of("leastload", "scoring-load-balancer");

    private final Set<String> told = ConcurrentHashMap.newKeySet();
    private volatile @Nullable LoadBalancer own;

    public static Overlaps get() {
        return ExtensionList.lookupSingleton(Overlaps.class);
    }

    @Override
    public long getRecurrencePeriod() {
        return MIN;
    }

    @Override
    protected void doRun() {
        Hook.HOUSEKEEPING.run(this::warn);
    }

    /** Whichever balancer the queue has now is Fairlane's. */
    void balancerInstalled() {
        own = Jenkins.get().getQueue().getLoadBalancer();
    }

    /** Each as a clause, such as "Priority Sorter orders the queue". */
    List<String> find() {
        if (own == null) {
            return List.of();
        }
        QueueSorter sorter = QueueHooks.get().incumbent();
        PluginManager plugins = Jenkins.get().getPluginManager();
        List<String> found = new ArrayList<>();
        if (sorter != null) {
            PluginWrapper plugin = plugins.whichPlugin(sorter.getClass());
            found.add((plugin == null ? sorter.getClass().getName() : plugin.getDisplayName()) + " orders the queue");
        }
        List<String> balancers = BALANCER_PLUGINS.stream()
                .map(plugins::getPlugin)
                .filter(plugin -> plugin != null && plugin.isActive())
                .map(PluginWrapper::getDisplayName)
                .toList();
        if (balancers.isEmpty() && Jenkins.get().getQueue().getLoadBalancer() != own) {
            balancers = List.of("Another plugin's load balancer");
        }
        balancers.forEach(name -> found.add(name + " chooses agents"));
        return found;
    }

    /** Names each once, while the policy is enforced in every pool. */
    public void warn() {
        for (String overlap : FairlaneSettings.get().policy().enforcedEverywhere() ? find() : List.<String>of()) {
            if (told.add(overlap)) {
                Problems.warn(
                        overlap,
                        overlap + " too. While Fairlane enforces its policy, Fairlane decides and that has no effect.");
            }
        }
    }

    /** Offers administrators the next steps while Fairlane only observes beside another scheduler. */
    @Extension
    @Symbol("fairlaneObserving")
    public static final class ObservingMonitor extends AdministrativeMonitor {
        /** Jenkins stores this id when an administrator dismisses the monitor. */
        public ObservingMonitor() {
            super("io.jenkins.plugins.fairlane.queue.ObservingMonitor");
        }

        @Override
        public String getDisplayName() {
            return "Fairlane beside another scheduler";
        }

        @Override
        public boolean isActivated() {
            Policy policy = FairlaneSettings.get().policy();
            return policy.mode() == Mode.OBSERVE
                    && !policy.enforcedAnywhere()
                    && !overlaps().isEmpty();
        }

        public String overlaps() {
            return String.join(", and ", get().find());
        }
    }
}

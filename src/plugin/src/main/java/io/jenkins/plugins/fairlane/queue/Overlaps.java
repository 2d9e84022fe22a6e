package io.jenkins.plugins.fairlane.queue;

import hudson.PluginWrapper;
import hudson.model.LoadBalancer;
import hudson.model.queue.QueueSorter;
import io.jenkins.plugins.fairlane.controller.Problems;
import java.util.List;
import jenkins.model.Jenkins;

/** Warns of other plugins that order the queue or choose agents. Fairlane's plan wins, so their settings lapse. */
final class Overlaps {
    /** Core wraps whichever balancer it is given, so one that is installed can only be told by its plugin. */
    private static final List<String> BALANCER_PLUGINS = List.of("leastload", "scoring-load-balancer");

    private Overlaps() {}

    static void sorter(QueueSorter rival) {
        PluginWrapper plugin = Jenkins.get().getPluginManager().whichPlugin(rival.getClass());
        warn("sorter", plugin == null ? rival.getClass().getName() : plugin.getDisplayName(), "orders the queue");
    }

    /** @param own what the queue held after Fairlane installed its balancer */
    static void balancers(LoadBalancer own) {
        Jenkins jenkins = Jenkins.get();
        List<String> names = BALANCER_PLUGINS.stream()
                .map(jenkins.getPluginManager()::getPlugin)
                .filter(plugin -> plugin != null && plugin.isActive())
                .map(PluginWrapper::getDisplayName)
                .toList();
        if (!names.isEmpty()) {
            warn("balancer", String.join(" and ", names), "chooses agents");
        } else if (jenkins.getQueue().getLoadBalancer() != own) {
            warn("balancer", "Another plugin's load balancer", "chooses agents");
        }
    }

    private static void warn(String kind, String rival, String job) {
        Problems.get()
                .warn(
                        kind,
                        rival + " " + job
                                + " too. While Fairlane enforces its policy, Fairlane decides and that has no effect.");
    }
}

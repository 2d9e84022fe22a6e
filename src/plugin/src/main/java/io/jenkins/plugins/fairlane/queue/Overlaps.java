package io.jenkins.plugins.fairlane.queue;

import hudson.PluginManager;
import hudson.PluginWrapper;
import hudson.model.LoadBalancer;
import hudson.model.queue.QueueSorter;
import hudson.model.queue.QueueTaskDispatcher;
import io.jenkins.plugins.fairlane.controller.Problems;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import jenkins.model.Jenkins;

/** Warns of other plugins that order the queue or choose agents. Fairlane's plan wins, so their settings lapse. */
final class Overlaps {
    /** Core wraps whichever balancer it is given, so one that is installed can only be told by its plugin. */
    private static final List<String> BALANCER_PLUGINS = List.of("leastload", "scoring-load-balancer");

    /** The dispatchers whose source shows that they never ask whether another item is blocked or buildable. */
    private static final Pattern INDIFFERENT = Pattern.compile("(io\\.jenkins\\.plugins\\.fairlane"
            + "|org\\.jenkinsci\\.plugins\\.(durabletask|workflow)|com\\.cloudbees\\.hudson\\.plugins\\.folder"
            + "|jenkins\\.(branch|advancedqueue)|org\\.jenkins\\.plugins\\.lockableresources"
            + "|hudson\\.plugins\\.throttleconcurrents)\\..*");

    private final Set<String> told = ConcurrentHashMap.newKeySet();
    private final LoadBalancer own = Jenkins.get().getQueue().getLoadBalancer();

    /** Whether another plugin might act on a queued job's being parked, as Build Blocker does. */
    static boolean watchesQueuedJobs() {
        return QueueTaskDispatcher.all().stream()
                .anyMatch(dispatcher ->
                        !INDIFFERENT.matcher(dispatcher.getClass().getName()).matches());
    }

    /** Names each rival once. */
    void check() {
        PluginManager plugins = Jenkins.get().getPluginManager();
        QueueSorter sorter = QueueHooks.get().incumbent();
        if (sorter != null) {
            PluginWrapper plugin = plugins.whichPlugin(sorter.getClass());
            warn("sorter", plugin == null ? sorter.getClass().getName() : plugin.getDisplayName(), "orders the queue");
        }
        List<String> names = BALANCER_PLUGINS.stream()
                .map(plugins::getPlugin)
                .filter(plugin -> plugin != null && plugin.isActive())
                .map(PluginWrapper::getDisplayName)
                .toList();
        if (!names.isEmpty()) {
            warn("balancer", String.join(" and ", names), "chooses agents");
        } else if (Jenkins.get().getQueue().getLoadBalancer() != own) {
            warn("balancer", "Another plugin's load balancer", "chooses agents");
        }
    }

    private void warn(String kind, String rival, String job) {
        if (told.add(rival + job)) {
            Problems.get()
                    .warn(
                            kind,
                            rival + " " + job
                                    + " too. While Fairlane enforces its policy, Fairlane decides and that has no effect.");
        }
    }
}

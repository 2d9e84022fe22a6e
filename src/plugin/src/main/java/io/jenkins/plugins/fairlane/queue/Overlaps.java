package io.jenkins.plugins.fairlane.queue;

import hudson.PluginManager;
import hudson.PluginWrapper;
import hudson.model.LoadBalancer;
import hudson.model.queue.QueueSorter;
import hudson.model.queue.QueueTaskDispatcher;
import io.jenkins.plugins.fairlane.controller.Problems;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;

/** Finds other plugins that order the queue or choose agents. While Fairlane enforces, their settings lapse. */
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

    /** Each as a clause, such as "Priority Sorter orders the queue". */
    List<String> find(@Nullable QueueSorter sorter) {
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

    /** Names each once. */
    void warn() {
        for (String overlap : find(QueueHooks.get().incumbent())) {
            if (told.add(overlap)) {
                Problems.get()
                        .warn(
                                overlap,
                                overlap
                                        + " too. While Fairlane enforces its policy, Fairlane decides and that has no effect.");
            }
        }
    }
}

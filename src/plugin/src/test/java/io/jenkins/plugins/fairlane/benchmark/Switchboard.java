package io.jenkins.plugins.fairlane.benchmark;

import hudson.ExtensionComponent;
import hudson.ExtensionList;
import hudson.model.ExecutorListener;
import hudson.model.LabelFinder;
import hudson.model.LoadBalancer;
import hudson.model.Queue;
import hudson.model.listeners.RunListener;
import hudson.model.queue.QueueListener;
import hudson.model.queue.QueueSorter;
import hudson.model.queue.QueueTaskDispatcher;
import io.jenkins.plugins.fairlane.hooks.QueueHooks;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jenkins.model.Jenkins;
import org.jenkinsci.plugins.workflow.cps.GlobalVariableSet;
import org.jenkinsci.plugins.workflow.cps.GroovyShellDecorator;
import org.jenkinsci.plugins.workflow.flow.GraphListener;
import org.jenkinsci.plugins.workflow.flow.StepListener;

/** Gives the queue to one contender, and takes the sorter, balancer, dispatchers and listeners of all others out. */
final class Switchboard {
    private static final List<Class<?>> HOOKS = List.of(
            QueueSorter.class,
            QueueTaskDispatcher.class,
            QueueListener.class,
            Queue.QueueDecisionHandler.class,
            ExecutorListener.class,
            RunListener.class,
            StepListener.class,
            GraphListener.class,
            GlobalVariableSet.class,
            GroovyShellDecorator.class,
            LabelFinder.class);

    private final Queue queue = Jenkins.get().getQueue();
    private final Map<Class<?>, List<ExtensionComponent<?>>> installed = new HashMap<>();
    private final QueueSorter fairlanesSorter;
    private final LoadBalancer fairlanesBalancer;

    Switchboard() {
        HOOKS.forEach(hook ->
                installed.put(hook, List.copyOf(ExtensionList.lookup(hook).getComponents())));
        // At start-up Fairlane wrapped the rivals' sorter and balancer. It is to wrap stock's.
        Queue.withLock(() -> {
            select(Contender.STOCK);
            QueueHooks.install();
        });
        fairlanesSorter = queue.getSorter();
        fairlanesBalancer = queue.getLoadBalancer();
        select(Contender.FAIRLANE);
    }

    void select(Contender contender) {
        Queue.withLock(() -> {
            installed.forEach((hook, all) -> show(
                    hook,
                    all.stream()
                            .filter(component -> serves(component.getInstance(), contender))
                            .toList()));
            queue.setSorter(
                    contender == Contender.FAIRLANE
                            ? fairlanesSorter
                            : QueueSorter.all().stream().findFirst().orElse(null));
            queue.setLoadBalancer(
                    switch (contender) {
                        case FAIRLANE -> fairlanesBalancer;
                        case LEAST_LOAD -> leastLoad();
                        case STOCK, PRIORITY_SORTER -> LoadBalancer.CONSISTENT_HASH;
                    });
        });
    }

    /** Adds a dispatcher before or after all others, until it is removed or the next contender is selected. */
    void add(QueueTaskDispatcher dispatcher, boolean first) {
        List<ExtensionComponent<?>> all =
                new ArrayList<>(QueueTaskDispatcher.all().getComponents());
        all.add(first ? 0 : all.size(), new ExtensionComponent<>(dispatcher));
        show(QueueTaskDispatcher.class, all);
    }

    void remove(QueueTaskDispatcher dispatcher) {
        show(
                QueueTaskDispatcher.class,
                QueueTaskDispatcher.all().getComponents().stream()
                        .filter(component -> component.getInstance() != dispatcher)
                        .toList());
    }

    /** Some plugins are only there for the tests, and would add to every side's cost. */
    private static boolean serves(Object extension, Contender contender) {
        if (extension
                .getClass()
                .getName()
                .matches("(?i).*(lockableresources|throttleconcurrents|buildblocker|naginator).*")) {
            return false;
        }
        if (Contender.FAIRLANE.owns(extension)) {
            return contender == Contender.FAIRLANE && Contender.isFairlanes(extension);
        }
        return contender.owns(extension) || Arrays.stream(Contender.values()).noneMatch(other -> other.owns(extension));
    }

    /** The list's own methods would forget the ordinals, on which the order of dispatchers rests. */
    private static void show(Class<?> hook, List<? extends ExtensionComponent<?>> components) {
        try {
            Field extensions = ExtensionList.class.getDeclaredField("extensions");
            extensions.setAccessible(true);
            extensions.set(ExtensionList.lookup(hook), new ArrayList<>(components));
        } catch (ReflectiveOperationException failure) {
            throw new IllegalStateException(failure);
        }
    }

    private static LoadBalancer leastLoad() {
        try {
            return Class.forName("org.bstick12.jenkinsci.plugins.leastload.LeastLoadBalancer")
                    .asSubclass(LoadBalancer.class)
                    .getConstructor(LoadBalancer.class)
                    .newInstance(LoadBalancer.CONSISTENT_HASH);
        } catch (ReflectiveOperationException failure) {
            throw new IllegalStateException(failure);
        }
    }
}

package io.jenkins.plugins.fairlane.migration;

import hudson.ExtensionList;
import hudson.model.queue.QueueSorter;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import jenkins.model.Jenkins;
import org.codehaus.groovy.runtime.InvokerHelper;

/** Sets Priority Sorter up through its own classes, which are not on the tests' class path. */
public final class RealSorter {
    private RealSorter() {}

    public static void install() throws Exception {
        Jenkins jenkins = Jenkins.get();
        jenkins.getPluginManager()
                .dynamicLoad(new File(RealSorter.class
                        .getResource("/rivals/PrioritySorter.hpi")
                        .toURI()));
        jenkins.getQueue().setSorter(ExtensionList.lookup(QueueSorter.class).get(0));
    }

    /** @param strategy Absolute, FQ or WFQ */
    public static void set(String strategy, int levels, int byDefault, List<Object> groups) throws Exception {
        Object configuration = Jenkins.get().getDescriptor("jenkins.advancedqueue.PriorityConfiguration");
        InvokerHelper.setProperty(configuration, "jobGroups", new ArrayList<>());
        InvokerHelper.setProperty(
                Jenkins.get().getDescriptor("jenkins.advancedqueue.PrioritySorterConfiguration"),
                "strategy",
                make("sorter.strategy." + strategy + "Strategy", levels, byDefault));
        for (int id = 0; id < groups.size(); id++) {
            InvokerHelper.setProperty(groups.get(id), "id", id);
        }
        InvokerHelper.setProperty(configuration, "jobGroups", new ArrayList<>(groups));
    }

    public static Object group(Object members, int priority, Object... strategies) {
        Object group = make("JobGroup");
        InvokerHelper.setProperty(group, "jobGroupStrategy", members);
        InvokerHelper.setProperty(group, "priority", priority);
        InvokerHelper.setProperty(group, "usePriorityStrategies", strategies.length > 0);
        InvokerHelper.setProperty(group, "priorityStrategies", new ArrayList<>(List.of(strategies)));
        return group;
    }

    /** @param kind AllJobs, FolderBased, PropertyBased or ViewBased */
    public static Object members(String kind, Object... arguments) {
        return make("jobinclusion.strategy." + kind + "JobInclusionStrategy", arguments);
    }

    /** @param filter empty for none */
    static Object view(String name, String filter) {
        Object members = members("ViewBased", name);
        InvokerHelper.setProperty(members, "useJobFilter", !filter.isEmpty());
        InvokerHelper.setProperty(members, "jobPattern", filter);
        return members;
    }

    static Object strategy(String kind, Object... arguments) {
        return make("priority.strategy." + kind + "Strategy", arguments);
    }

    static Object make(String type, Object... arguments) {
        try {
            return InvokerHelper.invokeConstructorOf(
                    Jenkins.get().getPluginManager().uberClassLoader.loadClass("jenkins.advancedqueue." + type),
                    arguments);
        } catch (ClassNotFoundException missing) {
            throw new AssertionError(missing);
        }
    }
}

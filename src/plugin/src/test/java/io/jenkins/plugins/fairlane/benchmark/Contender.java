package io.jenkins.plugins.fairlane.benchmark;

import jenkins.model.Jenkins;

/** A way of running the queue. */
enum Contender {
    STOCK("stock", null, null),
    FAIRLANE("Fairlane", "io.jenkins.plugins.fairlane.", null),
    LEAST_LOAD("Least Load", "org.bstick12.jenkinsci.plugins.leastload.", "leastload"),
    PRIORITY_SORTER("Priority Sorter", "jenkins.advancedqueue.", "PrioritySorter");

    private final String title;
    private final String packagePrefix;
    private final String rivalPlugin;

    Contender(String title, String packagePrefix, String rivalPlugin) {
        this.title = title;
        this.packagePrefix = packagePrefix;
        this.rivalPlugin = rivalPlugin;
    }

    String title() {
        return title;
    }

    boolean isRival() {
        return rivalPlugin != null;
    }

    boolean isInstalled() {
        return !isRival() || Jenkins.get().getPluginManager().getPlugin(rivalPlugin) != null;
    }

    boolean owns(Object extension) {
        return packagePrefix != null && extension.getClass().getName().startsWith(packagePrefix);
    }

    /** Whether Fairlane ships it, as opposed to its tests. */
    static boolean isFairlanes(Object extension) {
        return FAIRLANE.owns(extension)
                && extension.getClass().getProtectionDomain() != Contender.class.getProtectionDomain();
    }
}

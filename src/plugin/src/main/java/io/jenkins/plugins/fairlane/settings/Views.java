package io.jenkins.plugins.fairlane.settings;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.XmlFile;
import hudson.init.InitMilestone;
import hudson.model.Item;
import hudson.model.ItemGroup;
import hudson.model.Job;
import hudson.model.Saveable;
import hudson.model.TopLevelItem;
import hudson.model.View;
import hudson.model.ViewGroup;
import hudson.model.listeners.ItemListener;
import hudson.model.listeners.SaveableListener;
import hudson.security.ACL;
import hudson.security.ACLContext;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.engine.policy.Mode;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import jenkins.model.Jenkins;
import jenkins.util.AtmostOneTaskExecutor;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The jobs in Jenkins' views. Listing a view can be slow, so the policy carries the lists, and changes refresh them in the background. */
@Extension
@Restricted(NoExternalUse.class)
public final class Views extends ItemListener {
    private final AtmostOneTaskExecutor<Boolean> thread =
            new AtmostOneTaskExecutor<>(() -> Hook.EVENT.run(FairlaneSettings.get()::refreshViews));

    /** Those that the user may read, by name, without a matrix's configurations. */
    public static List<Job<?, ?>> allJobs() {
        return Jenkins.get().getAllItems(Job.class, TopLevelItem.class::isInstance).stream()
                .<Job<?, ?>>map(job -> job)
                .sorted(Comparator.comparing(Job::getFullName))
                .toList();
    }

    /** @param path the view's name, after those of the folders and views around it */
    public static Optional<View> named(String path) {
        Object found = Jenkins.get();
        String[] names = path.split("/");
        for (int at = 0; at < names.length; at++) {
            Object inner = found instanceof ViewGroup group ? group.getView(names[at]) : null;
            boolean folder = at < names.length - 1 && !(inner instanceof ViewGroup);
            found = folder && found instanceof ItemGroup<?> items ? items.getItem(names[at]) : inner;
        }
        return found instanceof View view ? Optional.of(view) : Optional.empty();
    }

    /** The full names of the jobs that it and the views within it list. */
    public static Set<String> jobsIn(View view) {
        return view.getAllItems().stream()
                .filter(Job.class::isInstance)
                .map(Item::getFullName)
                .collect(Collectors.toSet());
    }

    /** Those of the views that exist. */
    public static Map<String, Set<String>> jobsIn(Collection<String> paths) {
        Map<String, Set<String>> views = new TreeMap<>();
        try (ACLContext system = ACL.as2(ACL.SYSTEM2)) {
            Objects.requireNonNull(system);
            paths.forEach(path -> named(path).ifPresent(view -> views.put(path, jobsIn(view))));
        }
        return views;
    }

    static void changed() {
        if (!FairlaneSettings.get().policy().viewNames().isEmpty()
                && FairlaneSettings.get().policy().mode() != Mode.OFF) {
            ExtensionList.lookupSingleton(Views.class).thread.submit();
        }
    }

    @Override
    public void onCreated(Item item) {
        changed();
    }

    @Override
    public void onLocationChanged(Item item, String from, String to) {
        changed();
    }

    /** A view is saved with its owner. */
    @Extension
    public static final class Saves extends SaveableListener {
        @Override
        public void onChange(Saveable saved, XmlFile file) {
            if (saved instanceof ViewGroup && Jenkins.get().getInitLevel() == InitMilestone.COMPLETED) {
                changed();
            }
        }
    }
}

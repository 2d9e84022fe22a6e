package io.jenkins.plugins.fairlane.preemption;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.init.InitMilestone;
import hudson.init.Initializer;
import hudson.model.Item;
import hudson.model.Job;
import hudson.model.listeners.ItemListener;
import io.jenkins.plugins.fairlane.controller.Format;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.controller.StoredFile;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.ticket.TicketOffice;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import jenkins.model.Jenkins;
import jenkins.util.AtmostOneTaskExecutor;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The latest renames of jobs, so that badges still find the other build. They are kept only while the policy preempts. */
@Extension
@Restricted(NoExternalUse.class)
public final class FormerNames extends ItemListener {
    private static final int MOST = 10_000;

    private final StoredFile<Object> file = new StoredFile<>(
            Jenkins.get().getRootDir().toPath().resolve("fairlane-renames.xml"),
            Format.xml(Object.class, Jenkins.XSTREAM2),
            "badges do not find builds of jobs that were renamed before");
    private final AtmostOneTaskExecutor<Boolean> writer =
            new AtmostOneTaskExecutor<>(() -> Hook.HOUSEKEEPING.run(() -> file.write(copy())));
    private final Map<String, String> newNames = new LinkedHashMap<>();

    static FormerNames get() {
        return ExtensionList.lookupSingleton(FormerNames.class);
    }

    @Initializer(after = InitMilestone.SYSTEM_CONFIG_ADAPTED, fatal = false)
    public static void load() {
        get().file
                .read(names -> (Map<?, ?>) names)
                .ifPresent(names -> names.forEach((from, to) -> get().add(String.valueOf(from), String.valueOf(to))));
    }

    @Override
    public void onLocationChanged(Item item, String from, String to) {
        if (item instanceof Job<?, ?>
                && TicketOffice.isOpen()
                && FairlaneSettings.get().policy().preemptsAnywhere()) {
            add(from, to);
            writer.submit();
        }
    }

    /** The name, and each that its job has had since. */
    synchronized Set<String> sinceHeldBy(String name) {
        Set<String> names = new LinkedHashSet<>();
        String next = name;
        while (next != null && names.add(next)) {
            next = newNames.get(next);
        }
        return names;
    }

    private synchronized void add(String from, String to) {
        newNames.remove(from);
        newNames.put(from, to);
        if (newNames.size() > MOST) {
            newNames.remove(newNames.keySet().iterator().next());
        }
    }

    private synchronized Map<String, String> copy() {
        return new LinkedHashMap<>(newNames);
    }
}

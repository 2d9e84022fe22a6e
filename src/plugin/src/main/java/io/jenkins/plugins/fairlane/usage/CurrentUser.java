package io.jenkins.plugins.fairlane.usage;

import hudson.model.Item;
import hudson.model.ItemGroup;
import hudson.model.Items;
import hudson.model.Job;
import hudson.security.ACL;
import io.jenkins.plugins.fairlane.controller.ReadableItems;
import io.jenkins.plugins.fairlane.report.usage.Audience;
import io.jenkins.plugins.fairlane.report.usage.JobName;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import jenkins.model.Jenkins;
import jenkins.scm.api.SCMSourceOwner;

/** What the user of the current request may see of the usage. It remembers each answer, and serves one request. */
final class CurrentUser implements Audience {
    private final boolean seesTheFarm = Jenkins.get().hasAnyPermission(Jenkins.SYSTEM_READ, Jenkins.MANAGE);
    private final Map<String, Optional<Item>> items = new HashMap<>();
    private final Map<String, Boolean> wholeFolders = new HashMap<>();

    private CurrentUser() {}

    static Audience current() {
        return Jenkins.get().hasPermission(Jenkins.ADMINISTER) ? Audience.ADMINISTRATOR : new CurrentUser();
    }

    @Override
    public boolean seesTheFarm() {
        return seesTheFarm;
    }

    /**
     * Nobody can ask Jenkins who may read a job that is gone. A deleted branch counts, without its name, for those who
     * may read its project with all the branches that it has now.
     */
    @Override
    public Optional<String> nameOf(JobName job) {
        if (job.gone()) {
            return Optional.empty();
        }
        if (job.standsForSeveral()) {
            return Optional.of(job.name()).filter(name -> readsAllOf(job.folder()));
        }
        if (readable(job.name()).filter(Job.class::isInstance).isPresent()) {
            return Optional.of(job.name());
        }
        return readable(job.folder())
                .filter(project -> project instanceof SCMSourceOwner && readsAllOf(job.folder()))
                .map(project -> job.folder() + "/*");
    }

    /** Not of Jenkins itself, whose sum would be the farm's. */
    private boolean readsAllOf(String folder) {
        return wholeFolders.computeIfAbsent(folder, first -> {
            if (!(readable(folder).orElse(null) instanceof ItemGroup<?> group)) {
                return false;
            }
            for (Item item : Items.allItems2(ACL.SYSTEM2, group, Item.class)) {
                if (!item.hasPermission(Item.READ)) {
                    return false;
                }
            }
            return true;
        });
    }

    private Optional<Item> readable(String fullName) {
        return fullName.isEmpty() ? Optional.empty() : items.computeIfAbsent(fullName, ReadableItems::named);
    }
}

package io.jenkins.plugins.fairlane.push;

import hudson.Extension;
import hudson.model.Job;
import hudson.model.Queue;
import hudson.model.Run;
import io.jenkins.plugins.fairlane.controller.ForeignProperty;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jenkins.plugins.lockableresources.LockableResource;
import org.jenkins.plugins.lockableresources.LockableResourcesManager;
import org.jenkins.plugins.lockableresources.queue.LockableResourcesStruct;
import org.jenkins.plugins.lockableresources.queue.Utils;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Reads Lockable Resources, whose queue is no API. */
@Extension(optional = true)
@SuppressWarnings("deprecation") // its successor is in another plugin
@Restricted(NoExternalUse.class)
public final class LockableHolders implements LockHolders {
    /** It also keeps this class from loading without that plugin. */
    private final Class<LockableResourcesStruct> requestType = LockableResourcesStruct.class;

    @Override
    public List<Run<?, ?>> waitedFor() {
        List<LockableResourcesStruct> requests = new ArrayList<>();
        for (Queue.Item item : Queue.getInstance().getItems()) {
            if (item instanceof Queue.BlockedItem && item.task instanceof Job<?, ?> job) {
                Optional.ofNullable(Utils.requiredResources(job)).ifPresent(requests::add);
            }
        }
        List<Run<?, ?>> holders = new ArrayList<>();
        synchronized (LockableResourcesManager.syncResources) {
            for (ForeignProperty step :
                    new ForeignProperty(LockableResourcesManager.get()).all("getCurrentQueuedContext")) {
                step.all("getResources").forEach(request -> requests.add(requestType.cast(request.property())));
            }
            for (LockableResource resource : LockableResourcesManager.get().getResources()) {
                if (requests.stream().anyMatch(request -> asksFor(request, resource))) {
                    // Outside the monitor, asking for the build while it unlocks could lock the resource again.
                    Optional.ofNullable(resource.getBuild()).ifPresent(holders::add);
                }
            }
        }
        return holders;
    }

    private static boolean asksFor(LockableResourcesStruct request, LockableResource resource) {
        return request.required.stream().anyMatch(named -> named.getName().equals(resource.getName()))
                || resource.isValidLabel(request.label);
    }
}

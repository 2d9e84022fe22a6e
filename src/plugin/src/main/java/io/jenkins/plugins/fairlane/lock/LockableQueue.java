package io.jenkins.plugins.fairlane.lock;

import io.jenkins.plugins.fairlane.controller.ForeignProperty;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jenkins.plugins.lockableresources.LockableResource;
import org.jenkins.plugins.lockableresources.LockableResourcesManager;
import org.jenkins.plugins.lockableresources.queue.LockableResourcesStruct;
import org.jenkinsci.plugins.workflow.steps.StepContext;

/** Lockable Resources' queue of {@code lock} steps, which is no API. For one stay inside that plugin's monitor. */
final class LockableQueue {
    private final LockableResourcesManager manager = LockableResourcesManager.get();
    private final Map<String, Set<String>> namesByLabel = new HashMap<>();

    /** The first to be served first. */
    List<Entry> entries() {
        return new ForeignProperty(manager)
                .all("getCurrentQueuedContext").stream()
                        .map(queued -> new Entry(
                                queued.text("getId"),
                                (StepContext) queued.one("getContext").property(),
                                queued.text("getResourceDescription"),
                                queued.number("getPriority"),
                                queued.all("getResources").stream()
                                        .map(request -> (LockableResourcesStruct) request.property())
                                        .toList()))
                        .toList();
    }

    /** The names of the resources that it could take. */
    Set<String> locksOf(Entry entry) {
        Set<String> names = new HashSet<>();
        for (LockableResourcesStruct request : entry.requests()) {
            request.required.forEach(resource -> names.add(resource.getName()));
            names.addAll(namesByLabel.computeIfAbsent(request.label, this::labelled));
        }
        return names;
    }

    /** One place at a time, since that plugin only swaps two entries. */
    void moveUp(Entry entry, int from, int to) throws ReflectiveOperationException {
        for (int place = from - 1; place >= to; place--) {
            LockableResourcesManager.class
                    .getMethod("changeQueueOrder", String.class, int.class)
                    .invoke(manager, entry.id(), place);
        }
        manager.save();
    }

    private Set<String> labelled(String label) {
        return manager.getResources().stream()
                .filter(resource -> resource.isValidLabel(label))
                .map(LockableResource::getName)
                .collect(Collectors.toSet());
    }

    /** @param priority the step's own, where more goes first; 0 if it sets none */
    record Entry(
            String id, StepContext context, String description, int priority, List<LockableResourcesStruct> requests) {
        /** By Jenkins' clock. */
        long queuedMillis() {
            return requests.get(0).queuedAt;
        }
    }
}

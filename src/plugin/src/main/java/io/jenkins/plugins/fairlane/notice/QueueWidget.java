package io.jenkins.plugins.fairlane.notice;

import com.fasterxml.jackson.databind.ObjectMapper;
import hudson.Extension;
import hudson.model.PageDecorator;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.status.StatusUpdater;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.StaplerResponse2;
import org.kohsuke.stapler.interceptor.RequirePOST;

/** Adds each item's reason, place and expected start to Jenkins' Build Queue. Jenkins has no extension point for that, so a script does it. */
@Extension
@Restricted(NoExternalUse.class)
public final class QueueWidget extends PageDecorator {
    private static final int MOST_ITEMS = 200;

    public boolean isEnforced() {
        return FairlaneSettings.get().policy().enforcedAnywhere();
    }

    /** @param urls a line for each of the addresses that the widget's rows link to, below Jenkins' root */
    @RequirePOST
    public void doWaits(@QueryParameter(required = true) String urls, StaplerResponse2 response) throws IOException {
        Jenkins.get().checkPermission(Jenkins.READ);
        Set<String> wanted = urls.lines().collect(Collectors.toSet());
        Map<Long, Map<String, Object>> rows = new LinkedHashMap<>();
        StatusUpdater.get().enforced().ifPresent(status -> {
            // These are only the items that the user may read, in the widget's order.
            Stream.of(Jenkins.get().getQueue().getItems())
                    .filter(item -> wanted.contains(item.task.getUrl()))
                    .limit(MOST_ITEMS)
                    .forEachOrdered(item -> rows.put(
                            item.getId(), new HashMap<>(Map.of("id", item.getId(), "url", item.task.getUrl()))));
            status.waitingUnderFairlane()
                    .filter(item -> rows.containsKey(item.id()))
                    .forEach(item -> rows.get(item.id())
                            .putAll(Map.of("why", item.sentence(), "place", item.place(), "link", item.link())));
        });
        response.setContentType("application/json;charset=UTF-8");
        new ObjectMapper().writeValue(response.getOutputStream(), rows.values());
    }
}

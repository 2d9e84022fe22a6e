package io.jenkins.plugins.fairlane.notice;

import com.fasterxml.jackson.databind.ObjectMapper;
import hudson.Extension;
import hudson.model.PageDecorator;
import hudson.model.Queue;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.status.QueueStatus;
import io.jenkins.plugins.fairlane.status.StatusUpdater;
import io.jenkins.plugins.fairlane.status.WaitingItem;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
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
    private static final int MOST_ITEMS = 100;

    public boolean isEnforced() {
        return FairlaneSettings.get().policy().enforcedAnywhere();
    }

    /**
     * Answers for the items that should start soonest. An item's {@code nth} counts the rows above it with its address.
     *
     * @param urls a line for each of the addresses that the widget's rows link to, below Jenkins' root
     */
    @RequirePOST
    public void doWaits(@QueryParameter(required = true) String urls, StaplerResponse2 response) throws IOException {
        Jenkins.get().checkPermission(Jenkins.READ);
        Set<String> wanted = urls.lines().collect(Collectors.toSet());
        Map<Long, Row> rows = new HashMap<>();
        Map<String, Integer> counts = new HashMap<>();
        // These are only the items that the user may read, in the widget's order.
        for (Queue.Item item : Jenkins.get().getQueue().getItems()) {
            String url = item.task.getUrl();
            if (wanted.contains(url)) {
                rows.put(item.getId(), new Row(url, counts.merge(url, 1, Integer::sum) - 1));
            }
        }
        List<Map<String, Object>> soonest = StatusUpdater.get().enforced().stream()
                .flatMap(QueueStatus::waitingUnderFairlane)
                .filter(item -> rows.containsKey(item.id()))
                .limit(MOST_ITEMS)
                .map(item -> rows.get(item.id()).explain(item))
                .toList();
        response.setContentType("application/json;charset=UTF-8");
        new ObjectMapper().writeValue(response.getOutputStream(), soonest);
    }

    private record Row(String url, int nth) {
        Map<String, Object> explain(WaitingItem item) {
            return Map.of(
                    "id",
                    item.id(),
                    "url",
                    url,
                    "nth",
                    nth,
                    "why",
                    item.sentence(),
                    "place",
                    item.place(),
                    "link",
                    item.link());
        }
    }
}

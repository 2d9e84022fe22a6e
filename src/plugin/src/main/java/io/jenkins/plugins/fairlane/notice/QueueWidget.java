package io.jenkins.plugins.fairlane.notice;

import com.fasterxml.jackson.databind.ObjectMapper;
import hudson.Extension;
import hudson.model.PageDecorator;
import hudson.model.Queue;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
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
        return FairlaneSettings.get().policy().enforced();
    }

    /** @param urls a line for each of the addresses that the widget's rows link to, below Jenkins' root */
    @RequirePOST
    public void doWaits(@QueryParameter(required = true) String urls, StaplerResponse2 response) throws IOException {
        Jenkins.get().checkPermission(Jenkins.READ);
        Set<String> wanted = urls.lines().collect(Collectors.toSet());
        List<Map<String, Object>> rows = new ArrayList<>();
        WaitNotice.enforcedStatus().ifPresent(status -> {
            Map<Long, Supplier<WaitNotice>> notices = new HashMap<>();
            status.queue()
                    .forEach(place -> notices.put(place.ticket().state().itemId(), () -> WaitNotice.of(place, status)));
            status.blocked().forEach(item -> notices.put(item.id(), () -> WaitNotice.of(item)));
            // These are only the items that the user may read, in the widget's order.
            Stream.of(Jenkins.get().getQueue().getItems())
                    .filter(item -> wanted.contains(item.task.getUrl()))
                    .limit(MOST_ITEMS)
                    .forEachOrdered(item -> rows.add(row(item, notices.get(item.getId()))));
        });
        response.setContentType("application/json;charset=UTF-8");
        new ObjectMapper().writeValue(response.getOutputStream(), rows);
    }

    private static Map<String, Object> row(Queue.Item item, @Nullable Supplier<WaitNotice> known) {
        Map<String, Object> row = new HashMap<>(Map.of("id", item.getId(), "url", item.task.getUrl()));
        Optional.ofNullable(known)
                .map(Supplier::get)
                .ifPresent(notice ->
                        row.putAll(Map.of("why", notice.why(), "place", notice.place(), "link", notice.link())));
        return row;
    }
}

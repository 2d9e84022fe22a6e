package io.jenkins.plugins.fairlane.page;

import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.status.EventLog;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/**
 * An overtake, a preemption, a timeout, a kill for memory, or a difference in observe mode.
 *
 * @param relation the words before the other task's name
 * @param other null if there is none, or the viewer may not read it
 */
@ExportedBean(defaultVisibility = Overview.ALWAYS)
@Restricted(NoExternalUse.class)
public record EventRow(
        @Exported long time,
        @Exported String kind,
        @Exported TaskView task,
        @Exported String agent,
        @Exported String detail,
        String relation,
        @Exported @Nullable TaskView other) {

    static Optional<EventRow> of(EventLog.Event event, Viewer viewer) {
        return Optional.ofNullable(viewer.view(event.task()))
                .map(task -> new EventRow(
                        Overview.millis(event.time()),
                        Keys.word(event.kind()),
                        task,
                        event.agent(),
                        event.detail(),
                        switch (event.kind()) {
                            case OVERTAKE -> "passed";
                            case PREEMPTION, TIMEOUT, KILL -> "for";
                            case DIFFERENCE -> "Fairlane would have started";
                        },
                        viewer.view(event.other())));
    }
}

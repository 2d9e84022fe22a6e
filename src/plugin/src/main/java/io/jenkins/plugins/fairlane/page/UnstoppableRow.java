package io.jenkins.plugins.fairlane.page;

import io.jenkins.plugins.fairlane.engine.status.ImmuneTask;
import java.util.Optional;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/**
 * A running task that has opted in to preemption, but cannot be stopped.
 *
 * @param reason continues "This task"
 */
@ExportedBean(defaultVisibility = Overview.ALWAYS)
@Restricted(NoExternalUse.class)
public record UnstoppableRow(
        @Exported TaskView task,
        @Exported String agent,
        @Exported String reason) {
    /** Empty if the viewer may not read its job. */
    static Optional<UnstoppableRow> of(ImmuneTask immune, Viewer viewer) {
        return Optional.ofNullable(viewer.view(immune.run().task()))
                .map(task -> new UnstoppableRow(task, immune.run().agent(), immune.reason()));
    }
}

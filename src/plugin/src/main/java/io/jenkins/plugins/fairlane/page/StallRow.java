package io.jenkins.plugins.fairlane.page;

import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.engine.status.Stall;
import java.util.List;
import java.util.Optional;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/**
 * Tasks that are stuck for one cause, and the blocks in their way. Only the first few of each are named.
 *
 * @param count how many such tasks the viewer may read
 */
@ExportedBean(defaultVisibility = Overview.ALWAYS)
@Restricted(NoExternalUse.class)
public record StallRow(
        @Exported String kind,
        @Exported String reason,
        @Exported int count,
        @Exported List<TaskView> waiting,
        @Exported List<TaskView> holders) {

    /** Empty if the viewer may read none of the stuck tasks. */
    static Optional<StallRow> of(Stall stall, Viewer viewer) {
        List<Task> waiting = stall.waiting().stream().filter(viewer::sees).toList();
        return waiting.isEmpty()
                ? Optional.empty()
                : Optional.of(new StallRow(
                        Keys.word(stall.kind()),
                        stall.wording(),
                        waiting.size(),
                        viewer.firstFew(waiting),
                        viewer.firstFew(stall.holders())));
    }
}

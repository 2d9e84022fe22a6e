package io.jenkins.plugins.fairlane.page;

import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.export.Exported;
import org.kohsuke.stapler.export.ExportedBean;

/**
 * A task, for a viewer who may read its job.
 *
 * @param url of its build, or of its job if it has none yet, below Jenkins' root
 */
@ExportedBean(defaultVisibility = Overview.ALWAYS)
@Restricted(NoExternalUse.class)
public record TaskView(
        @Exported String job,
        @Exported String name,
        @Exported String block,
        @Exported @Nullable String url) {}

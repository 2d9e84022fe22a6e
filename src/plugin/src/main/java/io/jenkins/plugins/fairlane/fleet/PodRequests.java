package io.jenkins.plugins.fairlane.fleet;

import hudson.slaves.Cloud;
import io.jenkins.plugins.fairlane.controller.ForeignProperty;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.controller.TaskLabel;
import io.jenkins.plugins.fairlane.engine.policy.Size;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import jenkins.model.Jenkins;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Finds what a label's next pod will request. That parses YAML, so not under the queue lock. */
@Restricted(NoExternalUse.class)
public final class PodRequests {
    private static final Logger LOGGER = Logger.getLogger(PodRequests.class.getName());

    private PodRequests() {}

    /** Empty if no template matches. Of several that could make the pod, the largest counts. */
    public static Optional<Size> of(TaskLabel label) {
        return Jenkins.get().clouds.stream()
                .filter(CloudKinds::hasPodTemplates)
                .flatMap(cloud -> in(cloud, label).stream())
                .reduce(Size::max);
    }

    private static List<Size> in(Cloud cloud, TaskLabel label) {
        List<Size> sizes = new ArrayList<>();
        ForeignProperty templates = new ForeignProperty(cloud);
        try {
            for (ForeignProperty template : templates.all("getTemplatesFor", label.label())) {
                templates
                        .all("getUnwrappedTemplate", template.property())
                        .forEach(inherited -> sizes.add(new TemplatePod(inherited).requests()));
                // The cloud turns to its next template only at this one's cap.
                if (template.number("getInstanceCap") == Integer.MAX_VALUE) {
                    break;
                }
            }
        } catch (RuntimeException failure) {
            report(cloud, label, failure);
        }
        return sizes;
    }

    /** A faulty template is for its author, who hears of it from the cloud. Its text may hold secrets. */
    private static void report(Cloud cloud, TaskLabel label, RuntimeException failure) {
        if (failure instanceof ForeignProperty.Unreadable unreadable && unreadable.isOfAnotherVersion()) {
            Problems.warn(
                    "requests in cloud " + cloud.name,
                    failure.getMessage() + " The requests of its pods do not count towards cpus and memoryMb.");
        } else {
            LOGGER.log(Level.FINE, failure, () -> "The pod template of " + label.expression() + " cannot be read");
        }
    }
}

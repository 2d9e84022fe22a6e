package io.jenkins.plugins.fairlane.status;

import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** A queue item that waits, with a place in the plan or without. It is told of in the same words wherever people look. */
@Restricted(NoExternalUse.class)
public interface WaitingItem {
    /** Jenkins' id of the item. */
    long id();

    Task task();

    double waitingSince();

    /** Why it waits, as a sentence. */
    String sentence();

    /** Its position and expected start, or that it has none. */
    String place();

    /** To its job on the Fairlane page, below Jenkins' root. */
    default String link() {
        return linkTo(task().job());
    }

    static String linkTo(String job) {
        return "fairlane/?search=" + URLEncoder.encode(job, StandardCharsets.UTF_8);
    }
}

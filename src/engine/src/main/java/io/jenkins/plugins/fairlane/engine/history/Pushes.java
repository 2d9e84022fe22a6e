package io.jenkins.plugins.fairlane.engine.history;

import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.Superseded;
import io.jenkins.plugins.fairlane.engine.policy.TaskSpec;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Follows the builds of one pull request, and says which of them a push supersedes. */
public final class Pushes {
    private final Set<String> revisions = new HashSet<>();
    private List<String> wanted = new ArrayList<>();

    /**
     * To be told of each build once, in the order of their submission. One of a revision that has been built before, such as
     * a replay, supersedes nothing.
     *
     * @return the builds that this one supersedes
     */
    public List<String> submitted(String build, String revision) {
        List<String> superseded = List.of();
        if (revisions.add(revision)) {
            superseded = wanted;
            wanted = new ArrayList<>();
        }
        wanted.add(build);
        return superseded;
    }

    /** @param spec of any task of a superseded build */
    public static boolean cancels(TaskSpec spec, Policy policy) {
        return policy.enforced() && spec.superseded() == Superseded.CANCEL;
    }
}

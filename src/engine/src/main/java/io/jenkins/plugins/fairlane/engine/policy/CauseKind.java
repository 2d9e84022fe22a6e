package io.jenkins.plugins.fairlane.engine.policy;

import java.util.Set;

/** What caused a build, as rules name it. */
public enum CauseKind {
    USER,
    TIMER,
    SCM,
    UPSTREAM,
    /** A user, through Jenkins' command line. */
    CLI,
    /** A scan of a multibranch project, which has found a change. */
    INDEXING;

    /** Whether a rule for this cause applies to a build with those. */
    boolean covers(Set<CauseKind> causes) {
        return causes.contains(this)
                || this == USER && causes.contains(CLI)
                || this == SCM && causes.contains(INDEXING);
    }
}

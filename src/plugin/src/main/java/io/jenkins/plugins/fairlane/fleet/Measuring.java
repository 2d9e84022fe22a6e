package io.jenkins.plugins.fairlane.fleet;

import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Whether an agent is measured, or why not. */
@Restricted(NoExternalUse.class)
public enum Measuring {
    MEASURED,
    /** It is not Linux, or has no /proc. */
    OTHER_SYSTEM,
    /** It is offline, has only just connected, or does not answer. */
    NO_ANSWER,
    /** By its pool's sizing, or by the mode. */
    OFF
}

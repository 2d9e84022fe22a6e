package io.jenkins.plugins.fairlane.controller;

import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The places where Jenkins calls Fairlane. A failure in any of them must not reach the queue. */
@Restricted(NoExternalUse.class)
public enum Hook {
    SORTER("planning a pass"),
    CAN_RUN("deciding whether to park an item"),
    CAN_TAKE("checking an item against the plan"),
    BALANCER("handing an item to its agent"),
    INTAKE("reading a new queue item"),
    LISTENER("following the schedule"),
    PROVISIONER("counting the demand for a cloud");

    private final String activity;

    Hook(String activity) {
        this.activity = activity;
    }

    String activity() {
        return activity;
    }
}

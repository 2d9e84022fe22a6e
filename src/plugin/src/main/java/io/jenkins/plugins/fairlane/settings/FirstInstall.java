package io.jenkins.plugins.fairlane.settings;

/** A first install beside another scheduler observes until somebody names a mode. */
enum FirstInstall {
    /** There were no settings, and other schedulers have not been looked for yet. JCasC applies its policy before that. */
    UNDECIDED,
    OBSERVING,
    OVER
}

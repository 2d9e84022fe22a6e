package io.jenkins.plugins.fairlane.testing;

import hudson.init.Initializer;
import org.kohsuke.stapler.MetaClass;

/** The harness has Stapler compile a view each time that it is used, which is slow, and which no real controller does. */
public final class CachedViews {
    private CachedViews() {}

    @Initializer
    public static void turnOn() {
        MetaClass.NO_CACHE = false;
    }
}

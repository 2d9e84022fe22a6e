package io.jenkins.plugins.fairlane.testing;

import hudson.ExtensionList;
import io.jenkins.plugins.fairlane.recording.Rebuild;
import java.util.ArrayList;
import java.util.List;
import jenkins.model.Jenkins;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.junit.jupiter.WithJenkins;

/**
 * The tests of a class share one Jenkins, which each finds empty and with Fairlane newly installed. They must not take
 * a {@link JenkinsRule} as a parameter, which would start it again.
 */
@WithJenkins
public abstract class SharedJenkinsTest {
    private static JenkinsRule shared;
    private static boolean used;

    protected JenkinsRule rule;
    protected Jenkins jenkins;
    private final List<Runnable> removals = new ArrayList<>();

    @BeforeAll
    static void startJenkins(JenkinsRule started) {
        shared = started;
        used = false;
    }

    @BeforeEach
    void takeJenkins() throws Throwable {
        if (used) {
            // The test before could not clean up, and has failed for that.
            shared.after();
            shared.before();
        }
        used = true;
        rule = shared;
        jenkins = shared.jenkins;
        awaitFairlane();
    }

    @AfterEach
    void cleanUp() throws Exception {
        removals.forEach(Runnable::run);
        CleanUp.of(shared);
        Reinstallation.run();
        awaitFairlane();
        used = false;
    }

    @AfterAll
    static void stopJenkins() throws Exception {
        shared.after();
        shared = null;
    }

    /** What it does as it starts would else meet a test's first builds, or the deletion of the home. */
    private void awaitFairlane() throws Exception {
        Patience.await("past builds to be read", () -> {
            jenkins.getQueue().maintain();
            return Rebuild.get().isFinished();
        });
    }

    /** Adds an extension for this test alone. A {@code TestExtension} can only be for the whole class. */
    protected <P, E extends P> E extend(Class<P> point, E extension) {
        ExtensionList<P> list = ExtensionList.lookup(point);
        list.add(0, extension);
        removals.add(() -> list.remove(extension));
        return extension;
    }
}

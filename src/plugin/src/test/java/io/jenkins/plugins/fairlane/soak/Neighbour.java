package io.jenkins.plugins.fairlane.soak;

import hudson.model.FreeStyleProject;
import io.jenkins.plugins.fairlane.soak.Recipe.Kind;
import io.jenkins.plugins.fairlane.testing.OtherPlugins;
import java.util.EnumSet;
import java.util.List;
import org.jenkinsci.plugins.workflow.job.WorkflowJob;
import org.jvnet.hudson.test.JenkinsRule;

/**
 * A way in which a job uses another plugin. No resource is locked both inside and outside {@code node}: whether that
 * deadlocks depends on the order of starts, in stock Jenkins too.
 */
enum Neighbour {
    NONE(Kind.FREESTYLE),
    REQUIRES_RESOURCE(Kind.FREESTYLE),
    LOCKS_INSIDE(Kind.BLOCK),
    LOCKS_OUTSIDE(Kind.BLOCK),
    THROTTLED_JOB(Kind.FREESTYLE),
    THROTTLED_CATEGORY(Kind.FREESTYLE),
    THROTTLE_STEP(Kind.PARALLEL),
    MILESTONE(Kind.BLOCK),
    NAGINATOR(Kind.FREESTYLE),
    BUILD_BLOCKER(Kind.FREESTYLE),
    AUTHORIZED(Kind.BLOCK),
    MATRIX(Kind.MATRIX);

    private static final String CATEGORY = "licence";

    final Kind kind;

    Neighbour(Kind kind) {
        this.kind = kind;
    }

    static List<Neighbour> all() {
        return List.copyOf(EnumSet.complementOf(EnumSet.of(NONE)));
    }

    /** Whether the plugin has a say in its tasks' starts. */
    boolean limits() {
        return EnumSet.of(REQUIRES_RESOURCE, THROTTLED_JOB, THROTTLED_CATEGORY, THROTTLE_STEP, BUILD_BLOCKER)
                .contains(this);
    }

    void configure(FreeStyleProject job) throws Exception {
        switch (this) {
            case REQUIRES_RESOURCE -> job.addProperty(OtherPlugins.requireResource("device"));
            case THROTTLED_JOB -> job.addProperty(OtherPlugins.throttleJob(2));
            case THROTTLED_CATEGORY -> {
                OtherPlugins.defineCategory(CATEGORY, 0, 3);
                job.addProperty(OtherPlugins.throttleCategory(CATEGORY));
            }
            case NAGINATOR -> job.getPublishersList().add(OtherPlugins.retryOnce());
            case BUILD_BLOCKER -> job.addProperty(OtherPlugins.blockWhileRunning(job.getFullName()));
            default -> {}
        }
    }

    void configure(WorkflowJob job, JenkinsRule rule) throws Exception {
        switch (this) {
            case THROTTLE_STEP -> OtherPlugins.defineCategory(CATEGORY, 0, 3);
            // Which of several builds a milestone cancels depends on the order of starts.
            case MILESTONE -> job.setConcurrentBuild(false);
            case AUTHORIZED -> OtherPlugins.runAsUser(job, rule);
            default -> {}
        }
    }

    /** The script around a Pipeline's blocks. */
    String around(String blocks) {
        return switch (this) {
            case LOCKS_OUTSIDE -> "lock('database') { " + blocks + " }";
            case THROTTLE_STEP -> "throttle(['" + CATEGORY + "']) { " + blocks + " }";
            default -> blocks;
        };
    }

    /** The script inside each block. */
    String inside(String work) {
        return switch (this) {
            case LOCKS_INSIDE -> "lock('device') { " + work + " }";
            case MILESTONE -> "milestone(1); " + work;
            default -> work;
        };
    }
}

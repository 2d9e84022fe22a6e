package io.jenkins.plugins.fairlane.page;

import hudson.model.Run;
import io.jenkins.plugins.fairlane.status.StatusUpdater;
import io.jenkins.plugins.fairlane.testing.FarmTest;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.MockAuthorizationStrategy;

/** A farm with security on, and its visitors. */
abstract class SecuredFarm extends FarmTest {
    MockAuthorizationStrategy grants;
    Visitor admin;
    Visitor reader;

    @BeforeEach
    void secure() {
        grants = Visitor.secure(rule);
        admin = new Visitor(rule, "admin");
        reader = new Visitor(rule, "reader");
    }

    /** Fairlane's lines in a build's log, once the status has caught up. */
    static List<String> said(Run<?, ?> run) throws IOException {
        StatusUpdater.get().refresh();
        return JenkinsRule.getLog(run)
                .lines()
                .filter(line -> line.startsWith("[Fairlane]"))
                .toList();
    }
}

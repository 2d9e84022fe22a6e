package io.jenkins.plugins.fairlane.page;

import static org.assertj.core.api.Assertions.assertThat;

import io.jenkins.plugins.fairlane.board.Boards;
import io.jenkins.plugins.fairlane.monitor.Problems;
import io.jenkins.plugins.fairlane.testing.TestFarm;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.MockAuthorizationStrategy;
import org.jvnet.hudson.test.junit.jupiter.WithJenkins;

/** A farm with security on, and its visitors. */
@WithJenkins
abstract class SecuredFarm {
    TestFarm farm;
    JenkinsRule rule;
    MockAuthorizationStrategy grants;
    Visitor admin;
    Visitor reader;

    @BeforeEach
    void secure(JenkinsRule started) throws Exception {
        rule = started;
        farm = new TestFarm(rule);
        grants = Visitor.secure(rule);
        admin = new Visitor(rule, "admin");
        reader = new Visitor(rule, "reader");
    }

    @AfterEach
    void shouldHaveRaisedNoProblem() throws Exception {
        farm.abortAll();
        assertThat(Problems.get().getMessages()).isEmpty();
    }

    /** Fairlane's lines in a build's log, once the board has caught up. */
    static List<String> said(hudson.model.Run<?, ?> run) throws IOException {
        Boards.get().refresh();
        return JenkinsRule.getLog(run)
                .lines()
                .filter(line -> line.startsWith("[Fairlane]"))
                .toList();
    }
}

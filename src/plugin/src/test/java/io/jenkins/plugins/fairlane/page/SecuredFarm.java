package io.jenkins.plugins.fairlane.page;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.cli.CLICommand;
import hudson.cli.CLICommandInvoker;
import hudson.model.Run;
import hudson.model.User;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.status.StatusUpdater;
import io.jenkins.plugins.fairlane.testing.FarmTest;
import java.io.IOException;
import java.util.List;
import org.htmlunit.HttpMethod;
import org.htmlunit.WebResponse;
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

    /** Returns the administrative monitor's one message. */
    String clearMonitor() throws Exception {
        List<String> messages = Problems.get().getMessages();
        admin.send(HttpMethod.POST, "../administrativeMonitor/" + Problems.get().id + "/clear");
        assertThat(messages).hasSize(1);
        return messages.get(0);
    }

    /** Places a hold as the administrator, and returns the answer. */
    String place(String kind, String name, String until) throws Exception {
        WebResponse response = admin.send(
                HttpMethod.POST,
                "holds/place?reason=test&kind=" + kind + "&name=" + name.replace(' ', '+') + "&until=" + until);
        assertThat(response.getStatusCode()).as(response.getContentAsString()).isEqualTo(200);
        farm.settle();
        return response.getContentAsString();
    }

    CLICommandInvoker.Result cli(String user, String command, String... arguments) {
        CLICommand found = CLICommand.clone("fairlane-" + command);
        found.setTransportAuth2(User.getById(user, true).impersonate2());
        return new CLICommandInvoker(rule, found).invokeWithArgs(arguments);
    }
}

package io.jenkins.plugins.fairlane.testing;

import hudson.Extension;
import hudson.model.Result;
import hudson.model.Run;
import hudson.model.listeners.RunListener;
import java.io.IOException;
import org.jvnet.hudson.test.JenkinsRule;

/** Shows the log of every build that fails other than at a gate, since that usually explains a failing test. */
@Extension
public final class FailedBuildLogs extends RunListener<Run<?, ?>> {
    @Override
    public void onFinalized(Run<?, ?> run) {
        try {
            String log = run.getResult() == Result.FAILURE ? JenkinsRule.getLog(run) : "";
            if (!log.isEmpty() && !log.contains("failed at the gate") && !log.contains("GateBuilder")) {
                System.err.println(run + " failed:\n" + log);
            }
        } catch (IOException unreadable) {
            System.err.println(run + " failed, and its log cannot be read: " + unreadable);
        }
    }
}

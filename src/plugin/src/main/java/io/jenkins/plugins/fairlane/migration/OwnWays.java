package io.jenkins.plugins.fairlane.migration;

import hudson.model.Job;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.policy.BackfillMethod;
import io.jenkins.plugins.fairlane.engine.policy.BuildOrder;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyKeys;
import io.jenkins.plugins.fairlane.options.FairlaneJobProperty;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.translation.Remark;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What Fairlane does otherwise than Jenkins and the two plugins, however well their settings are translated. */
final class OwnWays {
    private final List<Remark> remarks = new ArrayList<>();

    private OwnWays() {}

    /** @param before the settings to which the import adds, to make that policy */
    static List<Remark> of(Map<String, Object> before, Policy policy, List<Job<?, ?>> jobs) {
        OwnWays ways = new OwnWays();
        ways.tellOfOrder(policy);
        ways.tellOfSettings(before, policy);
        if (!FairlaneSettings.get().policy().enforced()) {
            ways.tellOfEnforcing(jobs);
        }
        return ways.remarks;
    }

    private void tellOfOrder(Policy policy) {
        if (policy.fairShare() || policy.buildOrder() != BuildOrder.FIFO) {
            differ("Under Fairlane, builds of one priority do not start in their order of arrival: "
                    + (policy.fairShare() ? "teams, folders and repositories take turns, and " : "")
                    + "builds go by buildOrder " + Keys.word(policy.buildOrder())
                    + ". To keep that order, set fairShare false and buildOrder fifo");
        } else {
            remarks.add(new Remark(
                    Remark.Kind.NEVER,
                    "fairShare false and buildOrder fifo keep the order of arrival within a priority. Remove them later, with any backfill and upperBound, to get a share for each team and the shortest builds first",
                    List.of()));
        }
        boolean holdsNobody = policy.backfill() == BackfillMethod.FLEXPRIO
                && policy.upperBound().overtakesAllowed(1) == Keys.LARGEST_COUNT;
        if (!holdsNobody && !policy.resources().totals().isEmpty()) {
            differ(
                    "A build that waits for a resource can keep an agent free for itself, where Throttle lets every other pass. To let them pass, set backfill flexprio and upperBound "
                            + Keys.LARGEST_COUNT);
        }
    }

    private void tellOfSettings(Map<String, Object> before, Policy policy) {
        List<String> keys = before.keySet().stream()
                .filter(key -> !PolicyKeys.MODE.name().equals(key))
                .toList();
        if (!keys.isEmpty()) {
            remarks.add(new Remark(
                    Remark.Kind.NOW,
                    "The settings that Fairlane already has hold too, and its rules go before the imported ones. Only a binding rule goes before an imported limit",
                    keys));
        }
        if (policy.teams().stream()
                .anyMatch(team -> "everyone".equals(team.name())
                        && "**".equals(team.jobs().toString()))) {
            remarks.add(new Remark(
                    Remark.Kind.NEVER,
                    "The team everyone, which an earlier import added, hides each team's figures. With fairShare false you can remove it, and the order stays",
                    List.of()));
        }
    }

    private void tellOfEnforcing(List<Job<?, ?>> jobs) {
        List<String> withOptions = jobs.stream()
                .filter(job -> !FairlaneJobProperty.of(job).equals(Options.NONE))
                .map(Job::getFullName)
                .toList();
        if (!withOptions.isEmpty()) {
            remarks.add(new Remark(
                    Remark.Kind.NOW,
                    "These jobs have Fairlane options, which take effect once it enforces, and win over the rules without lifting a limit",
                    withOptions));
        }
        differ(
                "withFairlane and @Priority in Jenkinsfiles take effect once Fairlane enforces, and win over the rules without lifting a limit");
        differ("A build that a Pipeline waits for takes that Pipeline's priority, unless a rule gives it a better one");
        differ(
                "A task that a running build holds an executor for, such as a node block inside another, goes first and shares that build's limits");
        differ("A node block that is known to start nested ones waits while they could find no executor");
        differ("Of several free agents, Fairlane may choose another than Jenkins would");
    }

    private void differ(String sentence) {
        remarks.add(new Remark(Remark.Kind.NOW, sentence, List.of()));
    }
}

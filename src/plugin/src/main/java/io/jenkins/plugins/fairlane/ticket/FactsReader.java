package io.jenkins.plugins.fairlane.ticket;

import hudson.cli.BuildCommand;
import hudson.model.Cause;
import hudson.model.Job;
import hudson.model.ParameterValue;
import hudson.model.ParametersAction;
import hudson.model.Run;
import hudson.model.StringParameterValue;
import hudson.triggers.SCMTrigger;
import hudson.triggers.TimerTrigger;
import io.jenkins.plugins.fairlane.engine.policy.BranchKind;
import io.jenkins.plugins.fairlane.engine.policy.BuildFacts;
import io.jenkins.plugins.fairlane.engine.policy.CauseKind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import jenkins.scm.api.SCMHead;
import jenkins.scm.api.metadata.PrimaryInstanceMetadataAction;
import jenkins.scm.api.mixin.ChangeRequestSCMHead;
import jenkins.scm.api.mixin.TagSCMHead;
import org.jspecify.annotations.Nullable;

/** Reads what rules can ask about a build. */
final class FactsReader {
    private FactsReader() {}

    static BuildFacts of(Run<?, ?> run) {
        return of(run.getParent(), run.getCauses(), run.getAction(ParametersAction.class));
    }

    static BuildFacts of(@Nullable Job<?, ?> job, List<Cause> causes, @Nullable ParametersAction parameters) {
        Map<String, String> values = new TreeMap<>();
        for (ParameterValue value : parameters == null ? List.<ParameterValue>of() : parameters.getAllParameters()) {
            if (value instanceof StringParameterValue text && !value.isSensitive()) {
                values.put(String.valueOf(value.getName()), String.valueOf(text.getValue()));
            }
        }
        return new BuildFacts(
                causes.stream()
                        .map(FactsReader::kindOf)
                        .flatMap(Optional::stream)
                        .collect(Collectors.toSet()),
                job == null ? null : branchOf(job),
                BuildFacts.priorities(values));
    }

    private static @Nullable BranchKind branchOf(Job<?, ?> job) {
        SCMHead head = SCMHead.HeadByItem.findHead(job);
        if (head instanceof ChangeRequestSCMHead) {
            return BranchKind.PULL_REQUEST;
        }
        if (head instanceof TagSCMHead) {
            return BranchKind.TAG;
        }
        return head != null && job.getAction(PrimaryInstanceMetadataAction.class) != null ? BranchKind.PRIMARY : null;
    }

    private static Optional<CauseKind> kindOf(Cause cause) {
        if (cause instanceof Cause.UserIdCause) {
            return Optional.of(cause instanceof BuildCommand.CLICause ? CauseKind.CLI : CauseKind.USER);
        }
        if (cause instanceof TimerTrigger.TimerTriggerCause) {
            return Optional.of(CauseKind.TIMER);
        }
        if (cause instanceof Cause.UpstreamCause) {
            return Optional.of(CauseKind.UPSTREAM);
        }
        // Multibranch projects announce commits with causes of their own, in a plugin that need not be installed.
        boolean scm = cause instanceof SCMTrigger.SCMTriggerCause
                || cause.getClass().getName().startsWith("jenkins.branch.Branch");
        return scm ? Optional.of(CauseKind.SCM) : Optional.empty();
    }
}

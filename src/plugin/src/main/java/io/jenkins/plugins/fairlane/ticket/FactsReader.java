package io.jenkins.plugins.fairlane.ticket;

import com.google.common.hash.Hashing;
import hudson.cli.BuildCommand;
import hudson.model.BooleanParameterValue;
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
import java.nio.charset.StandardCharsets;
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
        BuildFacts facts = of(run.getParent(), run.getCauses(), run.getAction(ParametersAction.class));
        return new BuildFacts(
                facts.causes(),
                facts.branch(),
                facts.parameters(),
                facts.values(),
                Revisions.get().nameOf(run));
    }

    static BuildFacts of(@Nullable Job<?, ?> job, List<Cause> causes, @Nullable ParametersAction parameters) {
        Map<String, String> values = new TreeMap<>();
        Map<String, String> digests = new TreeMap<>();
        for (ParameterValue value : parameters == null ? List.<ParameterValue>of() : parameters.getAllParameters()) {
            if (value instanceof StringParameterValue text && !value.isSensitive()) {
                values.put(String.valueOf(value.getName()), String.valueOf(text.getValue()));
            }
            // Other kinds may load a build or a file to give their value.
            if ((value instanceof StringParameterValue || value instanceof BooleanParameterValue)
                    && !value.isSensitive()) {
                digests.put(String.valueOf(value.getName()).intern(), digestOf(value));
            }
        }
        return new BuildFacts(
                causes.stream()
                        .map(FactsReader::kindOf)
                        .flatMap(Optional::stream)
                        .collect(Collectors.toSet()),
                job == null ? null : branchOf(job),
                BuildFacts.priorities(values),
                digests,
                null);
    }

    /** Values may be long, and only their equality counts. */
    private static String digestOf(ParameterValue value) {
        return Hashing.farmHashFingerprint64()
                .hashString(String.valueOf(value.getValue()), StandardCharsets.UTF_8)
                .toString();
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
        if ("jenkins.branch.BranchIndexingCause".equals(cause.getClass().getName())) {
            return Optional.of(CauseKind.INDEXING);
        }
        boolean scm = cause instanceof SCMTrigger.SCMTriggerCause
                || cause.getClass().getName().startsWith("jenkins.branch.Branch");
        return scm ? Optional.of(CauseKind.SCM) : Optional.empty();
    }
}

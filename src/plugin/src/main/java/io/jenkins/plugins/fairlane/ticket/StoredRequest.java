package io.jenkins.plugins.fairlane.ticket;

import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.policy.BuildFacts;
import io.jenkins.plugins.fairlane.engine.policy.CauseKind;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import io.jenkins.plugins.fairlane.engine.policy.PolicyKeys;
import io.jenkins.plugins.fairlane.engine.policy.TaskRequest;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A task's {@link TaskRequest} as plain text, since XStream cannot load the engine's records. */
final class StoredRequest {
    // Null where nothing is set, which is the usual case, and saves a long queue megabytes.
    private final @Nullable Map<String, String> step;
    private final @Nullable Map<String, String> annotation;
    private final @Nullable Map<String, String> job;
    private final List<String> causes;
    private final @Nullable String branch;
    private final @Nullable Map<String, Integer> parameters;
    private final @Nullable Map<String, String> values;
    private final @Nullable String revision;

    StoredRequest(Options step, Options annotation, Options job, BuildFacts facts) {
        this.step = text(step);
        this.annotation = text(annotation);
        this.job = text(job);
        this.causes = new ArrayList<>(facts.causeWords());
        this.branch = facts.branchWord();
        this.parameters = facts.parameters().isEmpty() ? null : new TreeMap<>(facts.parameters());
        Map<String, String> known = facts.values();
        this.values = known == null || known.isEmpty() ? null : new TreeMap<>(known);
        this.revision = facts.revision();
    }

    /** What this version cannot use, such as a newer version's option, stays stored and is left out here. */
    TaskRequest toRequest(String jobName, @Nullable Integer inheritedPriority) {
        Set<CauseKind> kinds = EnumSet.noneOf(CauseKind.class);
        causes.forEach(
                cause -> usable(jobName, () -> PolicyKeys.CAUSE.parse(cause)).ifPresent(kinds::add));
        BuildFacts facts = new BuildFacts(
                kinds,
                usable(jobName, () -> PolicyKeys.BRANCH.parse(branch)).orElse(null),
                Objects.requireNonNullElse(parameters, Map.of()),
                Objects.requireNonNullElse(values, Map.of()),
                revision);
        return new TaskRequest(
                options(jobName, step), options(jobName, annotation), options(jobName, job), facts, inheritedPriority);
    }

    private static Options options(String jobName, @Nullable Map<String, String> text) {
        return text == null ? Options.NONE : Options.parseStored(text, fault -> warn(jobName, fault));
    }

    private static <T> Optional<T> usable(String jobName, Supplier<@Nullable T> parser) {
        try {
            return Optional.ofNullable(parser.get());
        } catch (InvalidInputException fault) {
            warn(jobName, fault);
            return Optional.empty();
        }
    }

    private static void warn(String jobName, InvalidInputException fault) {
        Problems.warn(
                "stored options of " + jobName + fault.getMessage(),
                "A task of " + jobName
                        + " was queued with an option that this version of Fairlane cannot use, so the default holds: "
                        + fault.getMessage());
    }

    private static @Nullable Map<String, String> text(Options options) {
        Map<String, String> texts = new TreeMap<>();
        options.toMap().forEach((key, value) -> texts.put(key, value.toString()));
        return texts.isEmpty() ? null : texts;
    }
}

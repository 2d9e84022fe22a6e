package io.jenkins.plugins.fairlane.settings;

import hudson.model.labels.LabelAtom;
import hudson.util.FormValidation;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyKeys;
import io.jenkins.plugins.fairlane.form.Field;
import java.util.Collections;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;

/** Warnings about values of a pool that are valid in themselves, but unlikely to work on this controller. */
final class PoolAdvice {
    private PoolAdvice() {}

    static FormValidation on(Field field, @Nullable String value, Policy saved) {
        if (value == null || value.isBlank()) {
            return FormValidation.ok();
        }
        if (field == PolicyForm.POOL_NAME && cloudsIgnore(value.strip())) {
            return FormValidation.warning("No cloud has this label, and a pool's name alone provisions nothing."
                    + " If a cloud should serve this pool, add the name to its template's labels.");
        }
        if (field == PolicyForm.LABELS && noAgentHas(Objects.requireNonNull(PolicyKeys.LABELS.parse(value)))) {
            return FormValidation.warning("No agent has any of these labels at the moment.");
        }
        if (field == PolicyForm.OWNER
                && saved.teams().stream().noneMatch(team -> team.name().equals(value.strip()))) {
            return FormValidation.warning("No saved team has this name. Add it under Teams before you save.");
        }
        return FormValidation.ok();
    }

    private static boolean cloudsIgnore(String name) {
        return !Jenkins.get().clouds.isEmpty()
                && new LabelAtom(name).getClouds().isEmpty();
    }

    private static boolean noAgentHas(Set<String> labels) {
        Jenkins jenkins = Jenkins.get();
        return Stream.concat(Stream.of(jenkins), jenkins.getNodes().stream())
                .allMatch(node -> Collections.disjoint(PoolLabels.ownLabels(node), labels));
    }
}

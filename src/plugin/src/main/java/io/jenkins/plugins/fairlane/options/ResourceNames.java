package io.jenkins.plugins.fairlane.options;

import hudson.ExtensionList;
import hudson.ExtensionPoint;
import hudson.util.FormValidation;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Knows the resources that the policy declares. */
@Restricted(NoExternalUse.class)
public interface ResourceNames extends ExtensionPoint {
    static ResourceNames get() {
        return ExtensionList.lookupSingleton(ResourceNames.class);
    }

    /** @throws InvalidInputException if any of the names is not declared */
    void requireKnown(Amounts amounts);

    /** An unknown name is only a warning here, since the same form may be about to declare it. */
    default FormValidation check(@Nullable String value) {
        FormValidation verdict = FormInput.check(Amounts.KEY, value);
        try {
            Optional.ofNullable(verdict.kind == FormValidation.Kind.OK ? Amounts.KEY.parse(value) : null)
                    .ifPresent(this::requireKnown);
            return verdict;
        } catch (InvalidInputException unknown) {
            return FormValidation.warning(
                    unknown.getMessage() + ". Resources that have not been saved yet are not known here.");
        }
    }
}

package io.jenkins.plugins.fairlane.options;

import hudson.ExtensionList;
import hudson.ExtensionPoint;
import hudson.util.FormValidation;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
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
    default FormValidation check(Amounts amounts) {
        try {
            requireKnown(amounts);
            return FormValidation.ok();
        } catch (InvalidInputException unknown) {
            return FormValidation.warning(
                    unknown.getMessage() + ". Resources that have not been saved yet are not known here.");
        }
    }
}

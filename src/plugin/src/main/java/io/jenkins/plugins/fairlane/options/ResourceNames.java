package io.jenkins.plugins.fairlane.options;

import hudson.ExtensionList;
import hudson.ExtensionPoint;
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
}

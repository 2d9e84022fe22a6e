package io.jenkins.plugins.fairlane.options;

import hudson.ExtensionList;
import hudson.ExtensionPoint;
import hudson.model.Computer;
import hudson.model.Item;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import jenkins.model.Jenkins;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.Stapler;
import org.kohsuke.stapler.StaplerRequest2;

/** Knows the resources that the policy declares. */
@Restricted(NoExternalUse.class)
public interface ResourceNames extends ExtensionPoint {
    static ResourceNames get() {
        return ExtensionList.lookupSingleton(ResourceNames.class);
    }

    /** @throws InvalidInputException if any of the names is not declared */
    void requireKnown(Amounts amounts);

    /** The same, but the refusal lists the declared names only to a user who may configure what the request is about. */
    default void requireKnownInForm(Amounts amounts) {
        try {
            requireKnown(amounts);
        } catch (InvalidInputException unknown) {
            throw mayConfigure() ? unknown : Amounts.KEY.refusal(" has a name that is not declared");
        }
    }

    private static boolean mayConfigure() {
        StaplerRequest2 request = Stapler.getCurrentRequest2();
        Item item = request == null ? null : request.findAncestorObject(Item.class);
        Computer agent = request == null ? null : request.findAncestorObject(Computer.class);
        return Jenkins.get().hasPermission(Jenkins.SYSTEM_READ)
                || item != null && item.hasPermission(Item.CONFIGURE)
                || agent != null && agent.hasPermission(Computer.CONFIGURE);
    }
}

package io.jenkins.plugins.fairlane.controller;

import hudson.model.ModelObject;
import jenkins.model.Jenkins;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.StaplerProxy;

/** A page that only administrators reach, with every route below it. */
@Restricted(NoExternalUse.class)
public abstract class AdministratorsPage implements ModelObject, StaplerProxy {
    @Override
    public final Object getTarget() {
        Jenkins.get().checkPermission(Jenkins.ADMINISTER);
        return this;
    }
}

package io.jenkins.plugins.fairlane.whatif;

import io.jenkins.plugins.fairlane.engine.policy.Policy;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** A policy that is not in force, to be tried. */
@Restricted(NoExternalUse.class)
public record Draft(String name, Policy policy) {}

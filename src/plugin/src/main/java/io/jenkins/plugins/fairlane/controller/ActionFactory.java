package io.jenkins.plugins.fairlane.controller;

import hudson.model.Action;
import jenkins.model.TransientActionFactory;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Names the class of its actions, so that Jenkins does not call it when it looks for another. */
@Restricted(NoExternalUse.class)
public abstract class ActionFactory<T, A extends Action> extends TransientActionFactory<T> {
    private final Class<T> target;
    private final Class<A> action;

    protected ActionFactory(Class<T> target, Class<A> action) {
        this.target = target;
        this.action = action;
    }

    @Override
    public final Class<T> type() {
        return target;
    }

    @Override
    public final Class<A> actionType() {
        return action;
    }
}

package io.jenkins.plugins.fairlane.controller;

import hudson.model.Item;
import java.util.Optional;
import jenkins.model.Jenkins;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.springframework.security.access.AccessDeniedException;

/** Jobs and folders, as far as the current user may read them. */
@Restricted(NoExternalUse.class)
public final class ReadableItems {
    private ReadableItems() {}

    public static Optional<Item> named(String fullName) {
        try {
            return Optional.ofNullable(Jenkins.get().getItemByFullName(fullName));
        } catch (AccessDeniedException mayOnlyDiscover) {
            return Optional.empty();
        }
    }
}

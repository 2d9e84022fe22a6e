package io.jenkins.plugins.fairlane.controller;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.AdministrativeMonitor;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jenkinsci.Symbol;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.HttpResponse;
import org.kohsuke.stapler.HttpResponses;
import org.kohsuke.stapler.verb.POST;

/** The administrative monitor. It keeps the latest problem of each kind until an administrator clears it. */
@Extension
@Symbol("fairlaneProblems")
@Restricted(NoExternalUse.class)
public final class Problems extends AdministrativeMonitor {
    private static final Logger LOGGER = Logger.getLogger(Problems.class.getName());

    private final Map<String, String> byKind = new ConcurrentHashMap<>();
    private final AtomicLong fallbacks = new AtomicLong();
    private volatile Consumer<Hook> onEntry = hook -> {};

    public static Problems get() {
        return ExtensionList.lookupSingleton(Problems.class);
    }

    /** Every hook begins with this, which is where tests make it fail. */
    public void enter(Hook hook) {
        onEntry.accept(hook);
    }

    public void setOnEntry(Consumer<Hook> onEntry) {
        this.onEntry = onEntry;
    }

    /** A hook has thrown, and its caller leaves the decision to stock Jenkins. */
    public void fellBack(Hook hook, Throwable cause) {
        fallbacks.incrementAndGet();
        String message = "Fairlane failed while " + hook.activity() + ", and left that to stock Jenkins: " + cause;
        // A fault that recurs in every pass is logged once.
        if (byKind.put(hook.name(), message) == null) {
            LOGGER.log(Level.WARNING, message, cause);
        }
    }

    /** @param kind a later warning of the same kind replaces this one */
    public void warn(String kind, String message) {
        if (!message.equals(byKind.put(kind, message))) {
            LOGGER.warning(message);
        }
    }

    /** How often a hook has failed since Jenkins started. */
    public long fallbacks() {
        return fallbacks.get();
    }

    public List<String> getMessages() {
        return byKind.values().stream().sorted().toList();
    }

    @Override
    public boolean isActivated() {
        return !byKind.isEmpty();
    }

    @Override
    public String getDisplayName() {
        return "Fairlane problems";
    }

    @POST
    public HttpResponse doClear() {
        checkRequiredPermission();
        byKind.clear();
        return HttpResponses.redirectViaContextPath("/manage");
    }
}

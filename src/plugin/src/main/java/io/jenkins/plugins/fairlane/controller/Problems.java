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
import java.util.stream.Stream;
import org.jenkinsci.Symbol;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.HttpResponse;
import org.kohsuke.stapler.HttpResponses;
import org.kohsuke.stapler.verb.POST;

/** The administrative monitor. It keeps each problem until an administrator clears it. */
@Extension
@Symbol("fairlaneProblems")
@Restricted(NoExternalUse.class)
public final class Problems extends AdministrativeMonitor {
    private static final Logger LOGGER = Logger.getLogger(Problems.class.getName());

    /** Administrators' choice to disable a monitor is stored under its id. */
    private static final String ID = "io.jenkins.plugins.fairlane.monitor.Problems";

    /** A fault whose message names each item must neither flood the log nor hide faults from elsewhere. */
    private static final int MOST_MESSAGES_PER_PLACE = 5;

    /** Every hook begins with this. */
    static volatile Consumer<Hook> onEntry = hook -> {};

    private final Map<String, String> byKind = new ConcurrentHashMap<>();
    private final AtomicLong fallbacks = new AtomicLong();

    public Problems() {
        super(ID);
    }

    public static Problems get() {
        return ExtensionList.lookupSingleton(Problems.class);
    }

    /** Lets tests make hooks fail. */
    public static void setOnEntry(Consumer<Hook> check) {
        onEntry = check;
    }

    /** A hook has thrown. Each reason is logged once, however often it recurs. */
    public void failed(Hook hook, Throwable cause) {
        fallbacks.incrementAndGet();
        String message = hook.describe(cause);
        String place =
                hook + " " + cause.getClass() + Stream.of(cause.getStackTrace()).findFirst();
        for (int slot = 0; slot < MOST_MESSAGES_PER_PLACE && !byKind.containsValue(message); slot++) {
            if (byKind.putIfAbsent(place + slot, message) == null) {
                LOGGER.log(Level.WARNING, message, cause);
            }
        }
    }

    /** @param kind a later warning of the same kind replaces this one */
    public static void warn(String kind, String message) {
        if (!message.equals(get().byKind.put(kind, message))) {
            LOGGER.warning(message);
        }
    }

    /** The first warning of its kind stands until it is cleared, however the later ones are worded. */
    public static void warnOnce(String kind, String message) {
        if (get().byKind.putIfAbsent(kind, message) == null) {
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

package io.jenkins.plugins.fairlane.settings;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.Queue;
import hudson.model.listeners.SaveableListener;
import io.jenkins.plugins.fairlane.controller.StateWriter;
import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.input.Table;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import io.jenkins.plugins.fairlane.engine.policy.Mode;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyKeys;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import io.jenkins.plugins.fairlane.options.ResourceNames;
import io.jenkins.plugins.fairlane.options.TableForm;
import io.jenkins.plugins.fairlane.options.WrongInput;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import jenkins.model.Jenkins;
import net.sf.json.JSONObject;
import org.jenkinsci.Symbol;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.HttpResponse;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.StaplerRequest2;
import org.kohsuke.stapler.interceptor.RequirePOST;

/** The policy in force, and the Fairlane section of the system settings page. */
@Extension
@Symbol("fairlane")
@Restricted(NoExternalUse.class)
public final class FairlaneSettings extends PolicyProperties implements TableForm, ResourceNames {
    private static final String NOT_CHANGED = "Fairlane's settings were not changed";

    private final transient SettingsFile file = new SettingsFile(getConfigFile().getFile());
    private transient volatile WrittenPolicy written = file.read();

    public static FairlaneSettings get() {
        return ExtensionList.lookupSingleton(FairlaneSettings.class);
    }

    /** The same instance until the settings change. */
    public Policy policy() {
        return written.policy();
    }

    /** The keys that are set, in the form that {@link #apply} reads. Every value is text. */
    @Override
    public Map<String, Object> toMap() {
        return new LinkedHashMap<>(written.texts());
    }

    /**
     * Replaces the whole policy, and saves it. A first install goes on observing unless it names a mode.
     *
     * @throws InvalidInputException if any of it is wrong; the old policy then stays
     */
    @Override
    public void apply(Map<String, ?> settings) {
        WrittenPolicy parsed = WrittenPolicy.parse(settings);
        Map<String, Set<String>> views = Views.jobsIn(parsed.policy().viewNames());
        // The settings page calls in holding this monitor, so it has to come before the queue's lock for all callers.
        synchronized (Jenkins.get()) {
            WrittenPolicy next = parsed.during(written.firstInstall()).withViews(views);
            putInForce(next);
            write(next);
        }
    }

    @Override
    public void load() {
        synchronized (Jenkins.get()) {
            WrittenPolicy stored = file.read();
            putInForce(
                    (stored.firstInstall() == FirstInstall.UNDECIDED ? stored.during(written.firstInstall()) : stored)
                            .withViews(policy().views()));
        }
    }

    @Override
    public void save() {
        synchronized (Jenkins.get()) {
            if (file.fault() == null) {
                write(written);
            }
        }
    }

    @Override
    public boolean configure(StaplerRequest2 request, JSONObject json) throws FormException {
        WrittenPolicy parsed = WrongInput.in(NOT_CHANGED, () -> WrittenPolicy.parse(TableForm.filledIn(table(), json)));
        synchronized (Jenkins.get()) {
            // Saving some other section of the page is no reason to replace a file that could not be used.
            if (parsed.texts().equals(written.texts())) {
                return true;
            }
            WrittenPolicy next = parsed.during(written.firstInstall());
            if (!write(next)) {
                throw new FormException(
                        NOT_CHANGED + ": " + getConfigFile() + " cannot be written; see the log", "fairlane");
            }
            // A view that is being saved waits for this monitor, so new ones are listed afterwards.
            putInForce(next.withViews(policy().views()));
        }
        return true;
    }

    @Override
    public String getDisplayName() {
        return "Fairlane";
    }

    /** Lists anew the views that rules name. Not under the queue lock. */
    public void refreshViews() {
        WrittenPolicy current = written;
        Map<String, Set<String>> views = Views.jobsIn(current.policy().viewNames());
        if (!views.equals(current.policy().views())) {
            WrittenPolicy next = current.withViews(views);
            next.policy().matcher().prepareAfter(current.policy().matcher());
            Queue.withLock(() -> {
                written = written == current ? next : written;
            });
            StateWriter.requestPass();
        }
    }

    /** At start-up. It counts only if Jenkins began without settings, and no mode has been named since. */
    public void decideFirstInstall(boolean observe) {
        synchronized (Jenkins.get()) {
            if (written.firstInstall() == FirstInstall.UNDECIDED) {
                putInForce(written.during(observe ? FirstInstall.OBSERVING : FirstInstall.OVER));
                if (observe || getConfigFile().exists()) {
                    write(written);
                }
            }
        }
    }

    /** Mode off refuses no name, since it may stand in for settings that could not be read. */
    @Override
    public void requireKnown(Amounts amounts) {
        Policy policy = policy();
        if (policy.mode() != Mode.OFF) {
            policy.resources().requireKnown(amounts);
        }
    }

    @Override
    public Table table() {
        return PolicyKeys.TOP_LEVEL;
    }

    @Override
    public String unset(Key<?> key) {
        return key.equals(PolicyKeys.MODE) && written.firstInstall() == FirstInstall.OBSERVING
                ? Keys.word(Mode.OBSERVE)
                : key.unset();
    }

    /** Why the stored settings are not in use, if they are not. */
    public @Nullable String storedFault() {
        return file.fault();
    }

    @RequirePOST
    public HttpResponse doCheckSection(@QueryParameter(required = true) String json) {
        Jenkins.get().checkPermission(Jenkins.SYSTEM_READ);
        return checkSection(json, PolicyReader::read);
    }

    private void putInForce(WrittenPolicy next) {
        if (next.saysTheSameAs(written)) {
            return;
        }
        next.policy().matcher().prepareAfter(policy().matcher());
        // Under the lock, so that no pass sees the new pools with the old labels.
        Queue.withLock(() -> {
            written = next;
            PoolLabels.refresh();
        });
        Jenkins.get().getQueue().scheduleMaintenance();
        Views.changed();
    }

    private boolean write(WrittenPolicy next) {
        boolean saved = file.write(next);
        if (saved) {
            SaveableListener.fireOnChange(this, getConfigFile());
        }
        return saved;
    }
}

package io.jenkins.plugins.fairlane.settings;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.Queue;
import hudson.model.listeners.SaveableListener;
import hudson.util.FormValidation;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.form.Field;
import io.jenkins.plugins.fairlane.form.Form;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import jenkins.model.GlobalConfiguration;
import jenkins.model.Jenkins;
import net.sf.json.JSONObject;
import org.jenkinsci.Symbol;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.StaplerRequest2;
import org.kohsuke.stapler.verb.POST;

/** The policy in force, and the Fairlane section of the system settings page. */
@Extension
@Symbol("fairlane")
@Restricted(NoExternalUse.class)
public final class FairlaneSettings extends GlobalConfiguration implements ExportedKeys {
    private static final Logger LOGGER = Logger.getLogger(FairlaneSettings.class.getName());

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
    public Map<String, Object> toMap() {
        return written.toMap();
    }

    /**
     * Replaces the whole policy, and saves it.
     *
     * @throws InvalidInputException if any of it is wrong; the old policy then stays
     */
    @Override
    public void apply(Map<String, ?> settings) {
        WrittenPolicy next = WrittenPolicy.parse(settings);
        // The settings page calls in holding this monitor, so it has to come before the queue's lock for all callers.
        synchronized (Jenkins.get()) {
            putInForce(next);
            write();
        }
    }

    @Override
    public void load() {
        synchronized (Jenkins.get()) {
            putInForce(file.read());
        }
    }

    @Override
    public void save() {
        synchronized (Jenkins.get()) {
            if (file.fault() == null) {
                write();
            }
        }
    }

    @Override
    public boolean configure(StaplerRequest2 request, JSONObject json) throws FormException {
        Map<String, Object> settings = WrittenPolicy.submitted(json);
        try {
            // Saving some other section of the page is no reason to replace a file that could not be used.
            if (!settings.equals(toMap())) {
                apply(settings);
            }
        } catch (InvalidInputException fault) {
            throw new FormException("Fairlane's settings were not changed: " + fault.getMessage(), "fairlane");
        }
        return true;
    }

    @Override
    public String getDisplayName() {
        return "Fairlane";
    }

    @Override
    public WrittenPolicy written() {
        return written;
    }

    public Form form() {
        return PolicyForm.TOP_LEVEL;
    }

    public List<PolicyForm.Listing> listings() {
        return PolicyForm.LISTINGS;
    }

    /** Why the stored settings are not in use, if they are not. */
    public @Nullable String storedFault() {
        return file.fault();
    }

    @POST
    public FormValidation doCheck(StaplerRequest2 request, @QueryParameter @Nullable String value) {
        Jenkins.get().checkPermission(Jenkins.SYSTEM_READ);
        Field field = PolicyForm.ALL_FIELDS.checkedBy(request);
        FormValidation verdict = field.check(value);
        return verdict.kind == FormValidation.Kind.OK ? PoolAdvice.on(field, value, policy()) : verdict;
    }

    private void putInForce(WrittenPolicy next) {
        if (next.toMap().equals(toMap())) {
            return;
        }
        // Under the lock, so that no pass sees the new pools with the old labels.
        Queue.withLock(() -> {
            written = next;
            PoolLabels.refresh();
        });
        Jenkins.get().getQueue().scheduleMaintenance();
    }

    private void write() {
        try {
            file.write(written);
            SaveableListener.fireOnChange(this, file.xml());
        } catch (IOException failure) {
            LOGGER.log(Level.WARNING, failure, () -> "Failed to save " + file.xml());
        }
    }
}

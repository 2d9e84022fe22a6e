package io.jenkins.plugins.fairlane.options;

import hudson.model.Descriptor;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.policy.Options;
import io.jenkins.plugins.fairlane.engine.policy.Placement;
import io.jenkins.plugins.fairlane.form.Field;
import io.jenkins.plugins.fairlane.form.Form;
import net.sf.json.JSONObject;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The task options, as jobs, the Snippet Generator and rules show them. */
@Restricted(NoExternalUse.class)
public final class OptionsForm {
    public static final Form FORM = Form.of(
            field(Options.PRIORITY, "Priority"),
            field(Options.LOAD, "Load"),
            field(Options.ESTIMATE, "Estimate in seconds"),
            field(Options.EXCLUSIVE, "Exclusive").trueOrFalse(),
            field(Options.PLACEMENT, "Placement").choosing(Placement.values()),
            field(Options.PREEMPTIBLE, "Preemptible").trueOrFalse(),
            field(Options.MIN_AGENTS, "Minimum agents"),
            field(Options.MAX_AGENTS, "Maximum agents"));

    private OptionsForm() {}

    static WrittenOptions submitted(JSONObject json) throws Descriptor.FormException {
        try {
            return WrittenOptions.parse(FORM.submitted(json));
        } catch (InvalidInputException fault) {
            throw new Descriptor.FormException("Fairlane: " + fault.getMessage(), "fairlane");
        }
    }

    private static Field field(Key<?> key, String title) {
        return Field.of(WithFairlaneStep.class, key, title);
    }
}

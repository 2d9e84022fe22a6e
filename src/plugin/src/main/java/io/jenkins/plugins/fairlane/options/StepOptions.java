package io.jenkins.plugins.fairlane.options;

import io.jenkins.plugins.fairlane.engine.policy.Options;
import java.io.IOException;
import java.io.Serial;
import java.io.Serializable;
import org.jenkinsci.plugins.workflow.steps.StepContext;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The options of all enclosing {@code withFairlane} steps, as a value in their body's context. */
@Restricted(NoExternalUse.class)
public final class StepOptions implements Serializable {
    @Serial
    private static final long serialVersionUID = 1L;

    private final WrittenOptions merged;

    private StepOptions(WrittenOptions merged) {
        this.merged = merged;
    }

    public static Options of(StepContext context) throws IOException, InterruptedException {
        return enclosing(context).options();
    }

    static StepOptions inside(StepContext context, WrittenOptions own) throws IOException, InterruptedException {
        return new StepOptions(own.orElse(enclosing(context)));
    }

    private static WrittenOptions enclosing(StepContext context) throws IOException, InterruptedException {
        StepOptions enclosing = context.get(StepOptions.class);
        return enclosing == null ? WrittenOptions.NONE : enclosing.merged;
    }
}

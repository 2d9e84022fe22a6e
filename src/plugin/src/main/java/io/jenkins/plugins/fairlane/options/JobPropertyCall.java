package io.jenkins.plugins.fairlane.options;

import hudson.AbortException;
import hudson.Extension;
import hudson.model.Job;
import hudson.model.Run;
import io.jenkins.plugins.fairlane.engine.policy.PolicyKeys;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jenkinsci.plugins.structs.describable.UninstantiatedDescribable;
import org.jenkinsci.plugins.workflow.cps.CpsScript;
import org.jenkinsci.plugins.workflow.cps.GlobalVariable;
import org.jenkinsci.plugins.workflow.cps.GlobalVariableSet;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Checks {@code fairlane(...)} when a script calls it, as a script looks for a variable before it looks for a symbol.
 * Left to the {@code properties} step, a mistake would be wrapped in another exception with a long stack trace.
 */
@Restricted(NoExternalUse.class)
public final class JobPropertyCall extends GlobalVariable {
    @Override
    public String getName() {
        return FairlaneJobProperty.SYMBOL;
    }

    @Override
    public Object getValue(CpsScript script) {
        return this;
    }

    public UninstantiatedDescribable call(Object... arguments) throws AbortException {
        Object given = arguments.length == 0 ? Map.of() : arguments[0];
        if (arguments.length > 1 || !(given instanceof Map<?, ?> named)) {
            throw new AbortException(getName() + OptionCallCheck.NEEDS_NAMES + ", and a block needs withFairlane");
        }
        // An agent's property has the same symbol, and a script may give one to a cloud's template.
        boolean ofAgent = named.containsKey(PolicyKeys.MAX_LOAD.name());
        return new UninstantiatedDescribable(
                getName(),
                null,
                ofAgent
                        ? WrongInput.in(getName(), () -> PolicyKeys.AGENT.texts(named))
                        : FairlaneJobProperty.arguments(named));
    }

    /** It comes last, so that a library's own {@code fairlane} still wins. Authors are not shown it as a variable. */
    @Extension(ordinal = -10_000)
    public static final class Provider extends GlobalVariableSet {
        @Override
        public Collection<GlobalVariable> forRun(@Nullable Run<?, ?> run) {
            return run == null ? List.of() : List.of(new JobPropertyCall());
        }

        @Override
        public Collection<GlobalVariable> forJob(@Nullable Job<?, ?> job) {
            return List.of();
        }
    }
}

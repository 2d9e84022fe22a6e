package io.jenkins.plugins.fairlane.preemption;

import hudson.Extension;
import hudson.model.Job;
import hudson.model.Run;
import io.jenkins.plugins.fairlane.pipeline.Program;
import java.util.Collection;
import java.util.List;
import org.jenkinsci.plugins.workflow.cps.CpsScript;
import org.jenkinsci.plugins.workflow.cps.GlobalVariable;
import org.jenkinsci.plugins.workflow.cps.GlobalVariableSet;
import org.jenkinsci.plugins.workflow.cps.GroovySourceFileAllowlist;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Puts {@link RerunStep} around plain {@code node} calls, as a script looks for a variable before it looks for a step. */
@Restricted(NoExternalUse.class)
public final class NodeVariable extends GlobalVariable {
    private static final String WRAPPER = "RerunnableNode";

    private NodeVariable() {}

    @Override
    public String getName() {
        return "node";
    }

    @Override
    public Object getValue(CpsScript script) throws ReflectiveOperationException {
        return Program.instantiate(NodeVariable.class.getPackageName() + "." + WRAPPER, script);
    }

    /** It comes last, so that a library's own {@code node} still wins. */
    @Extension(ordinal = -10_000)
    public static final class Provider extends GlobalVariableSet {
        @Override
        public Collection<GlobalVariable> forRun(@Nullable Run<?, ?> run) {
            return run != null && OptIn.holdsFor(run) ? List.of(new NodeVariable()) : List.of();
        }

        /** Keeps it out of the list of variables that authors are shown. */
        @Override
        public Collection<GlobalVariable> forJob(@Nullable Job<?, ?> job) {
            return List.of();
        }
    }

    @Extension
    public static final class Allowlist extends GroovySourceFileAllowlist {
        private final String url = String.valueOf(NodeVariable.class.getResource(WRAPPER + ".groovy"));

        @Override
        public boolean isAllowed(String groovySourceFileUrl) {
            return url.equals(groovySourceFileUrl);
        }
    }
}

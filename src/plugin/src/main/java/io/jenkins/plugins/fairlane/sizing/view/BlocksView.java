package io.jenkins.plugins.fairlane.sizing.view;

import hudson.model.AbstractProject;
import hudson.model.InvisibleAction;
import hudson.model.Job;
import io.jenkins.plugins.fairlane.report.words.Numbers;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** The words that both pages use. Jenkins asks for actions often, so these work only when they are shown. */
@Restricted(NoExternalUse.class)
public abstract class BlocksView extends InvisibleAction {
    private final String unnamed;

    BlocksView(Job<?, ?> job) {
        unnamed = job instanceof AbstractProject<?, ?> ? "Build" : "(no stage)";
    }

    public String title(String block) {
        return block.isEmpty() ? unnamed : block;
    }

    public String memory(int megabytes) {
        return Numbers.memory(megabytes);
    }

    public String cpus(double cpus) {
        return Numbers.cpus(cpus);
    }

    public String span(double seconds) {
        return Numbers.duration(seconds);
    }
}

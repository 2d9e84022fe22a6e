package io.jenkins.plugins.fairlane.hold;

import hudson.Extension;
import hudson.model.Item;
import hudson.model.ItemGroup;
import hudson.model.Job;
import hudson.model.Node;
import hudson.model.listeners.ItemListener;
import io.jenkins.plugins.fairlane.controller.AgentNames;
import io.jenkins.plugins.fairlane.controller.Hook;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import java.util.ArrayList;
import java.util.List;
import jenkins.model.NodeListener;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Lets holds follow what is renamed or moved. It goes first, so that a hold has the new name before any task has. */
@Extension(ordinal = 1_000_000)
@Restricted(NoExternalUse.class)
public final class HoldRenames extends ItemListener {

    @Override
    public void onLocationChanged(Item item, String from, String to) {
        Hook.EVENT.run(() -> {
            if (!HoldStore.get().all().isEmpty()) {
                List<String> jobs = new ArrayList<>(item instanceof Job<?, ?> ? List.of(to) : List.of());
                if (item instanceof ItemGroup<?> folder) {
                    folder.allItems(Job.class).forEach(job -> jobs.add(job.getFullName()));
                }
                Policy policy = FairlaneSettings.get().policy();
                HoldStore.get().change(hold -> hold.afterMove(from, to, jobs, policy));
            }
        });
    }

    @Extension
    public static final class OfAgents extends NodeListener {
        @Override
        protected void onUpdated(Node before, Node after) {
            Hook.EVENT.run(() -> {
                if (!before.getNodeName().equals(after.getNodeName())) {
                    HoldStore.get().change(hold -> hold.afterAgentRename(AgentNames.of(before), AgentNames.of(after)));
                }
            });
        }
    }
}

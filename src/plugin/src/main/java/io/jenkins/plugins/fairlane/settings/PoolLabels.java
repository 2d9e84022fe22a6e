package io.jenkins.plugins.fairlane.settings;

import hudson.BulkChange;
import hudson.Extension;
import hudson.model.LabelFinder;
import hudson.model.Node;
import hudson.model.labels.LabelAtom;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import jenkins.model.Jenkins;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Makes a pool's name a label of its members. */
@Extension
@Restricted(NoExternalUse.class)
public final class PoolLabels extends LabelFinder {
    /** Set while other finders are asked, since some of them ask all the others in turn. */
    private static final ThreadLocal<Boolean> ASKING = ThreadLocal.withInitial(() -> false);

    /** The node's name and labels, those from other plugins too, without the pool names that are added here. */
    public static Set<String> ownLabels(Node node) {
        boolean wasAsking = ASKING.get();
        ASKING.set(true);
        try {
            return node.getAssignedLabels().stream().map(LabelAtom::getName).collect(Collectors.toUnmodifiableSet());
        } finally {
            ASKING.set(wasAsking);
        }
    }

    @Override
    public Collection<LabelAtom> findLabels(Node node) {
        Policy policy = FairlaneSettings.get().policy();
        if (policy.pools().isEmpty() || ASKING.get()) {
            return List.of();
        }
        return policy.poolsOf(ownLabels(node), null).stream()
                .map(pool -> Jenkins.get().getLabelAtom(pool.name()))
                .toList();
    }

    /**
     * Makes every label forget its nodes. Core offers no call for that, but does it whenever the list of clouds is
     * touched; the uncommitted bulk change keeps it from saving its own configuration too.
     */
    static void refresh() {
        Jenkins jenkins = Jenkins.get();
        BulkChange unsaved = new BulkChange(jenkins);
        try {
            jenkins.clouds.addAll(List.of());
        } finally {
            unsaved.abort();
        }
    }
}

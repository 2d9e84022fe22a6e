package io.jenkins.plugins.fairlane.status;

import hudson.model.Label;
import hudson.model.labels.LabelAtom;
import hudson.slaves.Cloud;
import io.jenkins.plugins.fairlane.controller.ForeignProperty;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.engine.policy.Pool;
import io.jenkins.plugins.fairlane.engine.snapshot.Fleet;
import io.jenkins.plugins.fairlane.engine.snapshot.Host;
import io.jenkins.plugins.fairlane.fleet.CloudKinds;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;

/**
 * The names under which labels appear in the metrics. Only what an administrator has configured keeps its own: the labels
 * that builds generate are without number, and carry their jobs' names. Not thread-safe.
 */
final class LabelNames {
    private static final String ANY = "(any)";
    private static final String OTHER = "(other)";
    private static final int MOST_PLAIN = 100;
    private static final int MOST_COMPOSED = 50;
    private static final int LONGEST = 100;
    private static final Pattern NO_PLAIN_ATOM = Pattern.compile("[&|!(>\"]");

    private final Set<String> plain = new HashSet<>();

    /** Expressions and agents' names, of which there can be so many that they have a limit of their own. */
    private final Set<String> composed = new HashSet<>();

    private final Set<String> configured = new HashSet<>();
    private final Set<String> agents = new HashSet<>();

    void read(Fleet fleet) {
        configured.clear();
        agents.clear();
        for (Host host : fleet.hosts()) {
            if (host.cloud() == null && !host.oneShot()) {
                configured.addAll(host.agent().labels());
                agents.add(host.name());
            }
        }
        for (Pool pool : fleet.policy().pools()) {
            configured.add(pool.name());
            configured.addAll(pool.labels());
        }
        Jenkins.get().clouds.forEach(cloud -> configured.addAll(ofTemplates(cloud)));
    }

    /**
     * A label keeps a name of its own once it has one, so that its alert outlives its last agent.
     *
     * @param cloud null if none serves it
     */
    String of(String label, @Nullable String cloud) {
        if (label.isEmpty()) {
            return ANY;
        }
        if (plain.contains(label) || composed.contains(label) || admit(label)) {
            return label;
        }
        return cloud == null ? OTHER : "(cloud " + cloud + ")";
    }

    private boolean admit(String label) {
        if (label.length() > LONGEST) {
            return false;
        }
        if (configured.contains(label) && !agents.contains(label)) {
            return plain.size() < MOST_PLAIN && plain.add(label);
        }
        return composed.size() < MOST_COMPOSED && configured.containsAll(atomsOf(label)) && composed.add(label);
    }

    private static List<String> atomsOf(String label) {
        return NO_PLAIN_ATOM.matcher(label).find()
                ? Label.parseExpression(label).listAtoms().stream()
                        .map(LabelAtom::getName)
                        .toList()
                : List.of(label);
    }

    /** The Kubernetes plugin keeps the templates of {@code podTemplate} steps apart from these. */
    private static List<String> ofTemplates(Cloud cloud) {
        ForeignProperty form = new ForeignProperty(cloud);
        try {
            return CloudKinds.isLeftToJenkins(cloud) || !form.has("getTemplates")
                    ? List.of()
                    : form.all("getTemplates").stream()
                            .flatMap(template -> template.parts("getLabel", "\\s+").stream())
                            .toList();
        } catch (ForeignProperty.Unreadable failure) {
            Problems.warn(
                    "templates of cloud " + cloud.name,
                    failure.getMessage() + " The metrics sum the labels of cloud " + cloud.name + ".");
            return List.of();
        }
    }
}

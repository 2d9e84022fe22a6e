package io.jenkins.plugins.fairlane.fleet;

import hudson.slaves.Cloud;
import io.jenkins.plugins.fairlane.controller.ForeignProperty;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Tells the clouds that Fairlane has been run against from those that it leaves to Jenkins, and reads their caps. */
@Restricted(NoExternalUse.class)
public final class CloudKinds {
    private static final String KUBERNETES_CLOUD = "org.csanchez.jenkins.plugins.kubernetes.KubernetesCloud";

    /** A subclass may provision in another way, and does not count. */
    private static final Set<String> KUBERNETES = new CopyOnWriteArraySet<>(Set.of(KUBERNETES_CLOUD));

    private static final String CONTAINER_CAP = "getContainerCap";

    private CloudKinds() {}

    /** Lets the tests' mock stand for the Kubernetes plugin's cloud. */
    public static void treatAsKubernetes(Class<? extends Cloud> mock) {
        KUBERNETES.add(mock.getName());
    }

    /** A Kubernetes plugin whose cap cannot be read is not one that Fairlane has been run against. */
    public static boolean isLeftToJenkins(Cloud cloud) {
        return !isKubernetes(cloud) || capOf(cloud).isEmpty();
    }

    static boolean isKubernetes(Cloud cloud) {
        return KUBERNETES.contains(cloud.getClass().getName());
    }

    static boolean hasPodTemplates(Cloud cloud) {
        return ForeignProperty.isInstance(cloud, KUBERNETES_CLOUD);
    }

    /** Empty if it cannot be read. Core's API has no cap, and other clouds than Kubernetes need not tell theirs. */
    static OptionalInt capOf(Cloud cloud) {
        ForeignProperty form = new ForeignProperty(cloud);
        try {
            for (String getter :
                    isKubernetes(cloud) ? List.of(CONTAINER_CAP) : List.of(CONTAINER_CAP, "getInstanceCap")) {
                int cap = isKubernetes(cloud) || form.has(getter) ? form.number(getter) : 0;
                if (cap > 0) {
                    return OptionalInt.of(cap);
                }
            }
            return OptionalInt.of(Policy.UNLIMITED);
        } catch (ForeignProperty.Unreadable failure) {
            Problems.warn(
                    "cap of cloud " + cloud.name,
                    failure.getMessage() + " Jenkins orders the agents of cloud " + cloud.name
                            + ", which keeps its cap itself. Fairlane's page and replays lack that cap.");
            return OptionalInt.empty();
        }
    }
}

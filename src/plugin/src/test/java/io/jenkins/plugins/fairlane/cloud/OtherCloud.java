package io.jenkins.plugins.fairlane.cloud;

import hudson.Extension;
import hudson.ExtensionList;
import hudson.model.Descriptor;
import hudson.model.LoadStatistics;
import hudson.slaves.Cloud;
import hudson.slaves.NodeProvisioner;

/** A cloud of one-shot agents that Fairlane does not take for Kubernetes, so that Jenkins provisions it. */
public final class OtherCloud extends TestCloud {
    public OtherCloud(String name, String label) {
        super(name, label);
    }

    /** What Jenkins' timers do every ten seconds. */
    public static void review() {
        ExtensionList.lookupSingleton(LoadStatistics.LoadStatisticsUpdater.class)
                .run();
        ExtensionList.lookupSingleton(NodeProvisioner.NodeProvisionerInvoker.class)
                .run();
    }

    @Extension
    public static final class OtherDescriptor extends Descriptor<Cloud> {}
}

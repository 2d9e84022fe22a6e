package io.jenkins.plugins.fairlane.cloud;

import hudson.model.LoadStatistics;
import hudson.slaves.NodeProvisioner;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Leaves the ticks of Jenkins' provisioner to {@link OtherCloud#review}. Jenkins reads these periods as it starts. */
final class NoTimedReviews implements BeforeAllCallback, AfterAllCallback {
    private final int firstReview = NodeProvisioner.NodeProvisionerInvoker.INITIALDELAY;
    private final int clock = LoadStatistics.CLOCK;

    @Override
    public void beforeAll(ExtensionContext context) {
        NodeProvisioner.NodeProvisionerInvoker.INITIALDELAY = Integer.MAX_VALUE;
        LoadStatistics.CLOCK = Integer.MAX_VALUE;
    }

    @Override
    public void afterAll(ExtensionContext context) {
        NodeProvisioner.NodeProvisionerInvoker.INITIALDELAY = firstReview;
        LoadStatistics.CLOCK = clock;
    }
}

package io.jenkins.plugins.fairlane.testing;

import hudson.ExtensionList;
import org.jenkinsci.plugins.workflow.flow.FlowDurabilityHint;
import org.jenkinsci.plugins.workflow.flow.GlobalDefaultFlowDurabilityLevel;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Keeps Pipelines from saving themselves at every step. It is for a class with one Jenkins whose Pipelines only fill
 * the queue, not for one that should notice a step that cannot be saved.
 */
public final class QuickPipelines implements BeforeEachCallback {
    @Override
    public void beforeEach(ExtensionContext context) {
        ExtensionList.lookupSingleton(GlobalDefaultFlowDurabilityLevel.DescriptorImpl.class)
                .setDurabilityHint(FlowDurabilityHint.PERFORMANCE_OPTIMIZED);
    }
}

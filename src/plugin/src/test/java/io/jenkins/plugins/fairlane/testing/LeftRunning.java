package io.jenkins.plugins.fairlane.testing;

import java.util.Optional;
import jenkins.model.Jenkins;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Stops the Jenkins that the generated InjectedTest leaves running, whose timers would act on the next test's. */
public final class LeftRunning implements AfterAllCallback {
    @Override
    public void afterAll(ExtensionContext context) {
        Optional.ofNullable(Jenkins.getInstanceOrNull()).ifPresent(Jenkins::cleanUp);
    }
}

package io.jenkins.plugins.fairlane.testing;

import io.jenkins.plugins.fairlane.controller.Problems;
import java.util.Optional;
import jenkins.model.Jenkins;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Puts back what outlives a Jenkins in this JVM. It applies to every test. */
public final class BetweenTests implements BeforeEachCallback, AfterAllCallback {
    @Override
    public void beforeEach(ExtensionContext context) {
        TestClock.reset();
        Gates.reset();
        Problems.setOnEntry(hook -> {});
    }

    /** The generated InjectedTest leaves its Jenkins running, whose timers would act on the next test's. */
    @Override
    public void afterAll(ExtensionContext context) {
        Optional.ofNullable(Jenkins.getInstanceOrNull()).ifPresent(Jenkins::cleanUp);
    }
}

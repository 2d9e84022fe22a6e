package io.jenkins.plugins.fairlane.testing;

import java.io.File;
import org.jvnet.hudson.test.JenkinsRecipe;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.UnitTestSupportingPluginManager;

/**
 * For a test that installs a plugin, as {@code @JenkinsRecipe(OwnPlugins.class) JenkinsRule rule}. The harness' usual
 * plugin manager lasts as long as the JVM, and would hand that plugin on to every later test.
 */
public final class OwnPlugins extends JenkinsRecipe.Runner<JenkinsRecipe> {
    @Override
    public void decorateHome(JenkinsRule rule, File home) {
        rule.setPluginManager(new UnitTestSupportingPluginManager(new File(home, "plugins")));
    }
}

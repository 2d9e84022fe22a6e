package io.jenkins.plugins.fairlane.testing;

import java.io.File;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.jvnet.hudson.test.JenkinsRecipe;
import org.jvnet.hudson.test.JenkinsRule;
import org.jvnet.hudson.test.UnitTestSupportingPluginManager;

/**
 * For the {@link JenkinsRule} of a test that installs a plugin. The harness' usual plugin manager lasts as long as the
 * JVM, and would hand that plugin on to every later test.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.PARAMETER, ElementType.METHOD})
@JenkinsRecipe(OwnPlugins.Runner.class)
public @interface OwnPlugins {
    final class Runner extends JenkinsRecipe.Runner<JenkinsRecipe> {
        @Override
        public void decorateHome(JenkinsRule rule, File home) {
            rule.setPluginManager(new UnitTestSupportingPluginManager(new File(home, "plugins")));
        }
    }
}

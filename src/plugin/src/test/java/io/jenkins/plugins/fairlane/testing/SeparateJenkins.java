package io.jenkins.plugins.fairlane.testing;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.jvnet.hudson.test.junit.jupiter.RealJenkinsExtension;

/** For a Jenkins in a JVM of its own, which has none of the tests' steps. */
public final class SeparateJenkins {
    public static final String QUICK_START = "-XX:TieredStopAtLevel=1";

    private SeparateJenkins() {}

    /** Tuned for a short life, with all of the tests' plugins and those in the given resources. */
    public static RealJenkinsExtension with(String... plugins) {
        return offline(new WithSharedIdentity())
                .addPlugins(plugins)
                .javaOptions(QUICK_START, "-XX:+UseSerialGC", "-Xms512m", "-XX:MetaspaceSize=256m")
                .javaOptions("-XX:+DisableExplicitGC", "-Dhudson.util.AtomicFileWriter.DISABLE_FORCED_FLUSH=true");
    }

    /** The same with only the plugins of these names, and what they and Fairlane need. It starts much sooner. */
    public static RealJenkinsExtension withOnly(String... plugins) {
        return with().omitPlugins(TestPlugins.needlessFor(List.of(plugins)).toArray(String[]::new));
    }

    public static RealJenkinsExtension untuned() {
        return offline(new RealJenkinsExtension());
    }

    /** It keeps off the network, as the tests' own JVM does. */
    private static RealJenkinsExtension offline(RealJenkinsExtension controller) {
        return controller.javaOptions(Stream.of(
                        "jenkins.model.Jenkins.slaveAgentPort",
                        "hudson.model.UsageStatistics.disabled",
                        "hudson.model.UpdateCenter.never",
                        "hudson.model.DownloadService.never",
                        "hudson.model.UpdateCenter.updateCenterUrl")
                .map(name -> "-D" + name + "=" + Objects.requireNonNull(System.getProperty(name), name))
                .toArray(String[]::new));
    }

    private static final class WithSharedIdentity extends RealJenkinsExtension {
        @Override
        public void beforeEach(ExtensionContext context) throws Exception {
            super.beforeEach(context);
            SharedIdentity.putIn(getHome());
        }
    }
}

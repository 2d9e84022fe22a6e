package io.jenkins.plugins.fairlane.testing;

import java.util.Objects;
import java.util.stream.Stream;
import org.jvnet.hudson.test.junit.jupiter.RealJenkinsExtension;

/** For a Jenkins in a JVM of its own, which has none of the tests' steps. */
public final class SeparateJenkins {
    public static final String QUICK_START = "-XX:TieredStopAtLevel=1";

    private SeparateJenkins() {}

    /** Tuned for a short life. */
    public static RealJenkinsExtension with(String... plugins) {
        return untuned()
                .addPlugins(plugins)
                .javaOptions(QUICK_START, "-XX:+UseSerialGC", "-Xms512m", "-XX:MetaspaceSize=256m");
    }

    /** It keeps off the network, as the tests' own JVM does. */
    public static RealJenkinsExtension untuned() {
        return new RealJenkinsExtension()
                .javaOptions(Stream.of(
                                "jenkins.model.Jenkins.slaveAgentPort",
                                "hudson.model.UsageStatistics.disabled",
                                "hudson.model.UpdateCenter.never",
                                "hudson.model.DownloadService.never",
                                "hudson.model.UpdateCenter.updateCenterUrl")
                        .map(name -> "-D" + name + "=" + Objects.requireNonNull(System.getProperty(name), name))
                        .toArray(String[]::new));
    }
}

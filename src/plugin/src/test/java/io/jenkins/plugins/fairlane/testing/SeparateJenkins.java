package io.jenkins.plugins.fairlane.testing;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import hudson.util.BootFailure;
import java.net.MalformedURLException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.jvnet.hudson.test.junit.jupiter.RealJenkinsExtension;

/** For a Jenkins in a JVM of its own, which has none of the tests' steps. */
public final class SeparateJenkins {
    public static final String QUICK_START = "-XX:TieredStopAtLevel=1";

    private SeparateJenkins() {}

    /** Tuned for a short life, with only the plugins of these names, and what they and Fairlane need. */
    public static RealJenkinsExtension withOnly(String... plugins) {
        return verifyingWithOnly(plugins)
                .javaOptions("-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote");
    }

    /** The same for a test of which classes get loaded, as verifying one class loads others. */
    public static RealJenkinsExtension verifyingWithOnly(String... plugins) {
        return offline(new Tuned())
                .omitPlugins(TestPlugins.needlessFor(List.of(plugins)).toArray(String[]::new))
                .javaOptions(QUICK_START, "-XX:+UseSerialGC", "-Xms512m", "-XX:MetaspaceSize=256m")
                .javaOptions("-XX:+UnlockExperimentalVMOptions", "-XX:SymbolTableSize=524288")
                .javaOptions("-Dguice_bytecode_gen_option=DISABLED")
                .javaOptions("-XX:+DisableExplicitGC", "-Dhudson.util.AtomicFileWriter.DISABLE_FORCED_FLUSH=true");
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

    private static final class Tuned extends RealJenkinsExtension {
        @Override
        public void beforeEach(ExtensionContext context) throws Exception {
            super.beforeEach(context);
            SharedIdentity.putIn(getHome());
        }

        @Override
        public void startJenkins() throws Exception {
            Files.write(bootAttempts(), new byte[0]);
            super.startJenkins();
        }

        /** The harness would ask ten times a second, and have Jenkins render its page for starting each time. */
        @Override
        public URL getUrl() throws MalformedURLException {
            assertDoesNotThrow(() -> Patience.await(
                    "Jenkins to start", Duration.ofMinutes(3), () -> !isAlive() || Files.notExists(bootAttempts())));
            return super.getUrl();
        }

        /** Jenkins deletes it once it is up. */
        private Path bootAttempts() {
            return BootFailure.getBootFailureFile(getHome()).toPath();
        }
    }
}

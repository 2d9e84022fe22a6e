package io.jenkins.plugins.fairlane.testing;

import hudson.PluginWrapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;

/** The plugins that Maven has laid out for the tests. */
final class TestPlugins {
    private static final Path FAIRLANE = resource("/the.hpl");
    private static final Path OTHERS = resource("/test-dependencies/index").getParent();

    private TestPlugins() {}

    /** Those that neither Fairlane nor the given ones need. */
    static Set<String> needlessFor(List<String> plugins) {
        try (InputStream fairlane = Files.newInputStream(FAIRLANE)) {
            Set<String> needless = new TreeSet<>(Files.readAllLines(OTHERS.resolve("index")));
            keep(plugins, needless);
            keep(required(new Manifest(fairlane)), needless);
            return needless;
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }

    private static Path resource(String name) {
        return Path.of(URI.create(TestPlugins.class.getResource(name).toString()));
    }

    private static void keep(List<String> plugins, Set<String> needless) throws IOException {
        for (String plugin : plugins) {
            if (needless.remove(plugin)) {
                try (JarFile file = new JarFile(OTHERS.resolve(plugin + ".hpi").toFile())) {
                    keep(required(file.getManifest()), needless);
                }
            }
        }
    }

    private static List<String> required(Manifest manifest) {
        return Stream.ofNullable(manifest.getMainAttributes().getValue("Plugin-Dependencies"))
                .flatMap(list -> Stream.of(list.split(",")))
                .map(PluginWrapper.Dependency::new)
                .filter(dependency -> !dependency.optional)
                .map(dependency -> dependency.shortName)
                .toList();
    }
}

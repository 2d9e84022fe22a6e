package io.jenkins.plugins.fairlane.controller;

import hudson.init.Terminator;
import hudson.model.Queue;
import io.jenkins.plugins.fairlane.engine.snapshot.Task;
import io.jenkins.plugins.fairlane.report.usage.Entry;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * Jenkins closes plugins' class loaders before it saves the queue, and before the last builds have ended and been saved.
 * One class that is first needed then would lose the whole file, so all are loaded while that can still be done.
 */
@Restricted(NoExternalUse.class)
public final class ClassPreloader {
    private static final Logger LOGGER = Logger.getLogger(ClassPreloader.class.getName());
    private static final String SUFFIX = ".class";

    private ClassPreloader() {}

    @Terminator
    public static void loadBeforeShutdown() {
        Hook.HOUSEKEEPING.run(() -> {
            loadAllBeside(ClassPreloader.class);
            loadAllBeside(Task.class);
            loadAllBeside(Entry.class);
        });
    }

    private static void loadAllBeside(Class<?> known) throws IOException, URISyntaxException {
        Path source = Path.of(
                known.getProtectionDomain().getCodeSource().getLocation().toURI());
        if (Files.isDirectory(source)) {
            loadAllIn(source);
        } else {
            try (FileSystem jar = FileSystems.newFileSystem(source)) {
                loadAllIn(jar.getPath("/"));
            }
        }
    }

    private static void loadAllIn(Path root) throws IOException {
        String separator = root.getFileSystem().getSeparator();
        try (Stream<Path> files = Files.walk(root)) {
            files.map(file -> root.relativize(file).toString())
                    .filter(file -> file.endsWith(SUFFIX))
                    .map(file ->
                            file.substring(0, file.length() - SUFFIX.length()).replace(separator, "."))
                    .forEach(ClassPreloader::load);
        }
    }

    private static void load(String name) {
        try {
            Class<?> type = Class.forName(name, false, ClassPreloader.class.getClassLoader());
            // XStream reflects on what it saves, which loads the classes that members name, other plugins' among them.
            type.getDeclaredFields();
            type.getDeclaredMethods();
            type.getDeclaredConstructors();
            if (name.endsWith("$ConverterImpl")) {
                // Jenkins looks for a converter as a resource, once for all of its XStreams.
                Queue.XSTREAM.getConverterLookup().lookupConverterForType(type.getEnclosingClass());
            }
        } catch (ClassNotFoundException | LinkageError absent) {
            LOGGER.log(Level.FINE, absent, () -> name + " needs an optional plugin that is not installed");
        }
    }
}

package io.jenkins.plugins.fairlane.sizing.agent;

import hudson.Util;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A folder with files as Linux has them in /proc and /sys. */
record KernelFiles(Path root) {
    SystemFiles files() {
        return new SystemFiles(root.toString());
    }

    KernelFiles write(String path, Object text) throws IOException {
        Path file = root.resolve(path);
        Files.createDirectories(file.getParent());
        Files.writeString(file, text + "\n");
        return this;
    }

    void delete(String path) throws IOException {
        Util.deleteRecursive(root.resolve(path).toFile());
    }
}

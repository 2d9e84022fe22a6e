package io.jenkins.plugins.fairlane.testing;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Samples of what released versions store. They are never edited: a new format gets a new folder. */
public final class Stored {
    private Stored() {}

    public static Path path(String name) {
        return Path.of("src/test/resources/stored/v1", name);
    }

    /** From the folder that has what was added to each file since. */
    public static Path latest(String name) {
        return Path.of("src/test/resources/stored/v2", name);
    }

    public static String text(String name) throws IOException {
        return Files.readString(path(name));
    }

    public static InputStream stream(String text) {
        return new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8));
    }
}

package io.jenkins.plugins.fairlane.controller;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import hudson.util.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import jenkins.model.Jenkins;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * A file that Fairlane reads and writes whole. Trouble with it is never fatal and no fallback: the monitor names the
 * file once. A damaged one is set aside, and any other that cannot be used is not overwritten.
 */
@Restricted(NoExternalUse.class)
public final class StoredFile {
    /** In the name of one that has been set aside, between its own name and the time. */
    public static final String DAMAGED = ".damaged-";

    private static final Logger LOGGER = Logger.getLogger(StoredFile.class.getName());
    private static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private final Path file;
    private final String loss;
    private volatile boolean leftAlone;

    /** @param loss a clause that says what follows from doing without it */
    public StoredFile(Path file, String loss) {
        this.file = file;
        this.loss = loss;
    }

    /** For a file that is not read or written whole. */
    public static void report(Path file, String trouble) {
        Problems.get().warnOnce(file.toString(), nameOf(file) + " " + trouble + ".");
    }

    public boolean exists() {
        return Files.exists(file);
    }

    /** Empty if there is none to use. Whatever the parser throws means damage. */
    public <T> Optional<T> read(Parser<byte[], T> parser) {
        leftAlone = false;
        if (!exists()) {
            return Optional.empty();
        }
        byte[] bytes;
        try {
            bytes = Files.readAllBytes(file);
        } catch (IOException failure) {
            leaveAlone("could not be read (" + failure + ")");
            return Optional.empty();
        }
        try {
            return Optional.ofNullable(parser.parse(bytes));
        } catch (IOException | RuntimeException damage) {
            setAside(damage);
            return Optional.empty();
        }
    }

    /** The same for JSON that names its version. */
    public <T> Optional<T> readJson(int latestVersion, Parser<JsonNode, T> parser) {
        return read(bytes -> {
            JsonNode tree = JSON.readTree(bytes);
            int version = tree.path("version").asInt();
            if (version < 1) {
                throw new IOException("it names no version");
            }
            if (version > latestVersion) {
                leaveAlone("was written by a newer version of Fairlane");
                return null;
            }
            return parser.parse(tree);
        });
    }

    /** Returns whether it was written. */
    public synchronized boolean write(Text text) {
        if (leftAlone) {
            return false;
        }
        try {
            new TextFile(file.toFile()).write(text.get());
            return true;
        } catch (IOException failure) {
            Problems.get()
                    .warnOnce("writing " + file, "Fairlane could not save " + nameOf(file) + " (" + failure + ").");
            return false;
        }
    }

    private void setAside(Exception damage) {
        Path aside = Path.of(file + DAMAGED + System.currentTimeMillis());
        LOGGER.log(Level.FINE, damage, () -> file + " is damaged");
        try {
            Files.move(file, aside);
            Problems.get()
                    .warn(
                            file.toString(),
                            nameOf(file) + " is damaged. It has been set aside as " + aside.getFileName() + ", and "
                                    + loss + ".");
        } catch (IOException failure) {
            leaveAlone("is damaged and could not be set aside (" + failure + ")");
        }
    }

    private void leaveAlone(String why) {
        leftAlone = true;
        report(
                file,
                why + ". It is left alone, so " + loss
                        + ". Nothing is saved to it until it is moved and Jenkins restarted");
    }

    private static String nameOf(Path file) {
        Path home = Jenkins.get().getRootDir().toPath();
        return (file.startsWith(home) ? home.relativize(file) : file).toString();
    }

    /** Makes sense of a file's contents. */
    public interface Parser<F, T> {
        @Nullable
        T parse(F contents) throws IOException;
    }

    /** What is to be written. */
    public interface Text {
        String get() throws IOException;
    }
}

package io.jenkins.plugins.fairlane.controller;

import hudson.util.TextFile;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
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
public final class StoredFile<T> {
    /** In the name of one that has been set aside, between its own name and the time. */
    public static final String DAMAGED = ".damaged-";

    private static final String IS_DAMAGED = "is damaged";
    private static final Logger LOGGER = Logger.getLogger(StoredFile.class.getName());

    private final Path file;
    private final Format<T> format;
    private final String loss;
    private volatile @Nullable String fault;

    /** @param loss a clause that says what follows from doing without it */
    public StoredFile(Path file, Format<T> format, String loss) {
        this.file = file;
        this.format = format;
        this.loss = loss;
    }

    /** For a file that is not read or written whole. */
    public static void report(Path file, String trouble) {
        Problems.warnOnce(file.toString(), nameOf(file) + " " + trouble + ".");
    }

    /** What a parser's failure says of a file, in words that follow its name. */
    public static String faultOf(Exception failure) {
        if (failure instanceof Format.NewerVersionException) {
            return "was written by a newer version of Fairlane";
        }
        return failure instanceof InvalidInputException ? IS_DAMAGED + " (" + failure.getMessage() + ")" : IS_DAMAGED;
    }

    public boolean exists() {
        return Files.exists(file);
    }

    /** Why it is neither used nor saved to, in words that follow its name; null if it is. */
    public @Nullable String fault() {
        return fault;
    }

    /** Empty if there is none to use. What the function throws counts as the parser's. */
    public <R> Optional<R> read(Function<T, R> use) {
        Optional<R> result = readInPlace(use);
        String why = fault;
        if (why != null && why.startsWith(IS_DAMAGED)) {
            setAside();
        } else if (why != null) {
            reportLeftAlone(why);
        }
        return result;
    }

    /** For a file whose absence would have a meaning of its own. The caller reports any {@link #fault}. */
    public <R> Optional<R> readInPlace(Function<T, R> use) {
        fault = null;
        byte[] bytes;
        try {
            bytes = Files.readAllBytes(file);
        } catch (IOException failure) {
            fault = exists() ? "could not be read (" + failure + ")" : null;
            return Optional.empty();
        }
        try {
            return Optional.of(use.apply(format.parser().parse(bytes)));
        } catch (IOException | RuntimeException failure) {
            fault = faultOf(failure);
            LOGGER.log(Level.INFO, failure, () -> file + " " + fault + ", so " + loss);
            return Optional.empty();
        }
    }

    /** Returns whether it was written. */
    public synchronized boolean write(T contents) {
        return fault == null && replace(contents);
    }

    /** The same on an administrator's order, which a fault does not stop: that file is first kept beside the new one. */
    public synchronized boolean replace(T contents) {
        try {
            if (fault != null && exists()) {
                // A copy, since a failed write would otherwise leave no file.
                Path aside = aside(".unusable-");
                Path kept = Files.isReadable(file) ? Files.copy(file, aside) : Files.move(file, aside);
                LOGGER.warning(() -> "The earlier " + nameOf(file) + " is kept in " + kept);
            }
            new TextFile(file.toFile()).write(format.printer().print(contents));
            fault = null;
            return true;
        } catch (IOException failure) {
            Problems.warnOnce("writing " + file, "Fairlane could not save " + nameOf(file) + " (" + failure + ").");
            return false;
        }
    }

    private void setAside() {
        try {
            Path name = Files.move(file, aside(DAMAGED)).getFileName();
            String message = nameOf(file) + " " + fault + ". It has been set aside as " + name + ", and " + loss + ".";
            Problems.warn(file.toString(), message);
            fault = null;
        } catch (IOException failure) {
            reportLeftAlone(fault + " and could not be set aside (" + failure + ")");
        }
    }

    private void reportLeftAlone(String why) {
        report(
                file,
                why + ". It is left alone, so " + loss
                        + ". Nothing is saved to it until it is moved and Jenkins restarted");
    }

    private Path aside(String infix) {
        return Path.of(file + infix + System.currentTimeMillis());
    }

    private static String nameOf(Path file) {
        Path home = Jenkins.get().getRootDir().toPath();
        return (file.startsWith(home) ? home.relativize(file) : file).toString();
    }
}

package io.jenkins.plugins.fairlane.queue;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import hudson.util.TextFile;
import io.jenkins.plugins.fairlane.controller.Problems;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.history.SavedMemory;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.Serial;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Reads and writes the scheduler's memory. A file that cannot be used is never overwritten, and never fatal. */
@Restricted(NoExternalUse.class)
public final class HistoryFile {
    public static final String NAME = "fairlane-history.json";
    private static final int VERSION = 1;
    private static final String WARNING = "history";

    private static final Map<String, String> STORED_NAMES = Map.of(
            "backfill",
            "standings",
            "nominations",
            "grants",
            "evictions",
            "stops",
            "reservedTime",
            "promisedTime",
            "reservedAgent",
            "promisedAgent");

    private final ObjectMapper json = new ObjectMapper()
            .setPropertyNamingStrategy(new StoredNames())
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    private final Path file;
    private boolean writable;

    public HistoryFile(Path jenkinsHome) {
        this.file = jenkinsHome.resolve(NAME);
    }

    boolean exists() {
        return Files.exists(file);
    }

    /** An empty memory if there is no file to use. */
    public synchronized Memory load() {
        writable = true;
        if (Files.notExists(file)) {
            return new Memory();
        }
        try {
            JsonNode tree = json.readTree(file.toFile());
            int version = tree.path("version").asInt();
            if (version > VERSION) {
                leaveAlone("was written by a newer version of Fairlane");
                return new Memory();
            }
            if (version != VERSION) {
                throw new IllegalArgumentException("it names no version");
            }
            return Memory.restore(json.treeToValue(tree, Contents.class).memory());
        } catch (JsonProcessingException | CharConversionException | RuntimeException damage) {
            setAside(damage);
        } catch (IOException failure) {
            leaveAlone("could not be read (" + failure + ")");
        }
        return new Memory();
    }

    public synchronized void save(SavedMemory memory) {
        if (!writable) {
            return;
        }
        try {
            new TextFile(file.toFile()).write(json.writeValueAsString(new Contents(VERSION, memory)));
        } catch (IOException failure) {
            Problems.get().warn(WARNING, "Fairlane could not save " + NAME + ": " + failure);
        }
    }

    private void setAside(Exception damage) {
        Path aside = file.resolveSibling(NAME + ".damaged-" + System.currentTimeMillis());
        String cause = String.valueOf(damage.getMessage()).lines().findFirst().orElse("");
        try {
            Files.move(file, aside);
            Problems.get()
                    .warn(
                            WARNING,
                            NAME + " is damaged (" + cause + "). It has been set aside as " + aside.getFileName()
                                    + ", and Fairlane learns durations and shares afresh.");
        } catch (IOException failure) {
            leaveAlone("is damaged and could not be set aside (" + failure + ")");
        }
    }

    private void leaveAlone(String why) {
        writable = false;
        Problems.get()
                .warn(
                        WARNING,
                        NAME + " " + why
                                + ". It is left alone: Fairlane starts without history and saves none until the file is moved and Jenkins restarted.");
    }

    record Contents(int version, SavedMemory memory) {}

    private static final class StoredNames extends PropertyNamingStrategies.NamingBase {
        @Serial
        private static final long serialVersionUID = 1L;

        @Override
        public String translate(String name) {
            return STORED_NAMES.getOrDefault(name, name);
        }
    }
}

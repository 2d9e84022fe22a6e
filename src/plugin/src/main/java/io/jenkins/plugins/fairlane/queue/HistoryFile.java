package io.jenkins.plugins.fairlane.queue;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import io.jenkins.plugins.fairlane.controller.Format;
import io.jenkins.plugins.fairlane.controller.StoredFile;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.history.SavedMemory;
import java.io.Serial;
import java.nio.file.Path;
import java.util.Map;

/** Reads and writes the scheduler's memory. A file that cannot be used is never overwritten, and never fatal. */
final class HistoryFile {
    static final String NAME = "fairlane-history.json";

    private static final Map<String, String> STORED_NAMES = Map.ofEntries(
            Map.entry("backfill", "standings"),
            Map.entry("nominations", "grants"),
            Map.entry("evictions", "stops"),
            Map.entry("reservedTime", "promisedTime"),
            Map.entry("reservedAgent", "promisedAgent"));

    private final StoredFile<Contents> file;
    private boolean loaded;

    HistoryFile(Path jenkinsHome) {
        // Only records' components are stored, since nothing else could be read again.
        ObjectMapper json = new ObjectMapper()
                .setPropertyNamingStrategy(new StoredNames())
                .setVisibility(PropertyAccessor.IS_GETTER, JsonAutoDetect.Visibility.NONE);
        file = new StoredFile<>(
                jenkinsHome.resolve(NAME),
                Format.json(Contents.class, 1, json),
                "Fairlane learns durations and shares afresh");
    }

    boolean exists() {
        return file.exists();
    }

    /** An empty memory if there is no file to use. */
    synchronized Memory load() {
        loaded = true;
        return file.read(stored -> Memory.restore(stored.memory())).orElseGet(Memory::new);
    }

    synchronized void save(SavedMemory memory) {
        if (loaded) {
            file.write(new Contents(memory));
        }
    }

    record Contents(SavedMemory memory) {}

    private static final class StoredNames extends PropertyNamingStrategies.NamingBase {
        @Serial
        private static final long serialVersionUID = 1L;

        @Override
        public String translate(String name) {
            return STORED_NAMES.getOrDefault(name, name);
        }
    }
}

package io.jenkins.plugins.fairlane.queue;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import io.jenkins.plugins.fairlane.controller.StoredFile;
import io.jenkins.plugins.fairlane.engine.history.Memory;
import io.jenkins.plugins.fairlane.engine.history.SavedMemory;
import java.io.Serial;
import java.nio.file.Path;
import java.util.Map;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** Reads and writes the scheduler's memory. A file that cannot be used is never overwritten, and never fatal. */
@Restricted(NoExternalUse.class)
public final class HistoryFile {
    public static final String NAME = "fairlane-history.json";
    private static final int VERSION = 1;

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

    private final ObjectMapper json = new ObjectMapper().setPropertyNamingStrategy(new StoredNames());
    private final StoredFile file;
    private boolean loaded;

    public HistoryFile(Path jenkinsHome) {
        this.file = new StoredFile(jenkinsHome.resolve(NAME), "Fairlane learns durations and shares afresh");
    }

    boolean exists() {
        return file.exists();
    }

    /** An empty memory if there is no file to use. */
    public synchronized Memory load() {
        loaded = true;
        return file.readJson(
                        VERSION,
                        tree -> Memory.restore(
                                json.treeToValue(tree, Contents.class).memory()))
                .orElseGet(Memory::new);
    }

    public synchronized void save(SavedMemory memory) {
        if (loaded) {
            file.write(() -> json.writeValueAsString(new Contents(VERSION, memory)));
        }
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

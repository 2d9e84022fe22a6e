package io.jenkins.plugins.fairlane.simulator.files;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.jenkins.plugins.fairlane.engine.input.Fields;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.scenario.Scenario;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioAgent;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioReader;
import io.jenkins.plugins.fairlane.engine.scenario.ScenarioTask;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A scenario in JSON, read one entry at a time, so that a million tasks are never held as a tree. */
final class JsonScenario {
    private static final ObjectMapper MAPPER = new ObjectMapper(JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA, JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Limits.NESTING)
                    .build())
            .build());
    /** Jackson's messages go on to name its own settings, which a user cannot reach. */
    private static final Pattern INTERNALS =
            Pattern.compile(", from `[^`]*`| \\((for \\w+ starting|start marker) at .*|: enable `.*", Pattern.DOTALL);

    private final TextFile file;
    private final JsonParser parser;
    private final ScenarioReader reader = new ScenarioReader();
    private final List<ScenarioAgent> agents = new ArrayList<>();
    private final List<ScenarioTask> tasks = new ArrayList<>();

    private JsonScenario(TextFile file, JsonParser parser) {
        this.file = file;
        this.parser = parser;
    }

    static Scenario read(TextFile file) throws IOException {
        try (JsonParser parser = MAPPER.createParser(file)) {
            try {
                return new JsonScenario(file, parser).scenario();
            } catch (JsonProcessingException fault) {
                JsonLocation place = Objects.requireNonNullElse(fault.getLocation(), parser.currentLocation());
                throw new InvalidInputException("line " + place.getLineNr() + ", column " + place.getColumnNr()
                        + ": not valid JSON: "
                        + INTERNALS.matcher(fault.getOriginalMessage()).replaceAll(""));
            }
        }
    }

    private Scenario scenario() throws IOException {
        if (next() != JsonToken.START_OBJECT) {
            throw new InvalidInputException("a scenario must be an object with agents or clouds, and tasks");
        }
        Map<String, @Nullable Object> rest = new LinkedHashMap<>();
        while (next() == JsonToken.FIELD_NAME) {
            String key = parser.currentName();
            boolean list = next() == JsonToken.START_ARRAY;
            if (list && "agents".equals(Fields.fold(key))) {
                rest.put(key, null);
                entries(agents, reader::agent, Limits.AGENTS, "agents");
            } else if (list && "tasks".equals(Fields.fold(key))) {
                rest.put(key, null);
                entries(tasks, reader::task, Limits.TASKS, "tasks");
            } else if (list && "views".equals(Fields.fold(key))) {
                List<Object> views = new ArrayList<>();
                entries(views, (view, position) -> view, Limits.VIEWS, "views");
                rest.put(key, views);
            } else {
                rest.put(key, MAPPER.readValue(parser, Object.class));
                // An unknown key is refused before more is read.
                ScenarioReader.read(rest);
            }
        }
        if (next() != null) {
            throw new InvalidInputException(
                    "line " + parser.currentLocation().getLineNr() + ": more text follows the end of the scenario");
        }
        Scenario whole = ScenarioReader.read(rest);
        return whole.with(agents, whole.clouds(), tasks).checked();
    }

    private <T> void entries(List<T> into, BiFunction<Object, Integer, T> entryReader, int limit, String what)
            throws IOException {
        for (int position = 1; next() != JsonToken.END_ARRAY; position++) {
            Object entry = MAPPER.readValue(parser, Object.class);
            if (entry != null) {
                Limits.add(into, entryReader.apply(entry, position), limit, what);
            }
        }
    }

    private @Nullable JsonToken next() throws IOException {
        file.allow(Limits.ENTRY_CHARACTERS, "one entry");
        return parser.nextToken();
    }
}

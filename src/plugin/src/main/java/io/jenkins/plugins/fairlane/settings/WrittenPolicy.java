package io.jenkins.plugins.fairlane.settings;

import io.jenkins.plugins.fairlane.engine.input.Fields;
import io.jenkins.plugins.fairlane.engine.policy.Policy;
import io.jenkins.plugins.fairlane.engine.policy.PolicyReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import net.sf.json.JSONArray;
import net.sf.json.JSONObject;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * A policy beside the text it was made from. Keys that were left out stay out, so they follow the engine's defaults.
 *
 * @param lists the entries of each list that has any
 */
@Restricted(NoExternalUse.class)
public record WrittenPolicy(Policy policy, Map<String, String> topLevel, Map<String, List<Map<String, String>>> lists) {
    static final WrittenPolicy DEFAULTS = parse(Map.of());

    /** @throws InvalidInputException if the engine refuses the settings */
    static WrittenPolicy parse(@Nullable Object settings) {
        Policy policy = PolicyReader.read(settings);
        return Fields.read(settings, mapping -> {
            Map<String, List<Map<String, String>>> lists = new LinkedHashMap<>();
            for (PolicyForm.Listing listing : PolicyForm.LISTINGS) {
                List<Map<String, String>> entries =
                        mapping.entries(listing.name(), listing.kind(), "name", listing.form()::texts);
                if (!entries.isEmpty()) {
                    lists.put(listing.name(), entries);
                }
            }
            return new WrittenPolicy(policy, PolicyForm.TOP_LEVEL.texts(mapping), Collections.unmodifiableMap(lists));
        });
    }

    /** The settings page as a tree of settings, unchecked. An entry that was added but left empty is dropped. */
    static Map<String, Object> submitted(JSONObject json) {
        Map<String, Object> settings = new LinkedHashMap<>(PolicyForm.TOP_LEVEL.submitted(json));
        for (PolicyForm.Listing listing : PolicyForm.LISTINGS) {
            List<Map<String, String>> entries = new ArrayList<>();
            // A form sends one entry as an object, several as an array, and none not at all.
            for (Object entry : JSONArray.fromObject(json.opt(listing.name()))) {
                if (entry instanceof JSONObject fields && !fields.isNullObject()) {
                    entries.add(listing.form().submitted(fields));
                }
            }
            entries.removeIf(Map::isEmpty);
            if (!entries.isEmpty()) {
                settings.put(listing.name(), entries);
            }
        }
        return settings;
    }

    public List<Map<String, String>> entries(PolicyForm.Listing listing) {
        return lists.getOrDefault(listing.name(), List.of());
    }

    Map<String, Object> toMap() {
        Map<String, Object> settings = new LinkedHashMap<>(topLevel);
        settings.putAll(lists);
        return settings;
    }
}

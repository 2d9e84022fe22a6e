package io.jenkins.plugins.fairlane.options;

import hudson.util.FormValidation;
import hudson.util.HttpResponses;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.Key;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import net.sf.json.JSONArray;
import net.sf.json.JSONException;
import net.sf.json.JSONObject;
import org.jenkinsci.plugins.structs.describable.ArrayType;
import org.jenkinsci.plugins.structs.describable.DescribableModel;
import org.jenkinsci.plugins.structs.describable.DescribableParameter;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.HttpResponse;

/** Hands what people type into forms to the engine. Stapler's converters would read a wrong number as none. */
@Restricted(NoExternalUse.class)
public final class FormInput {
    private FormInput() {}

    public static FormValidation check(Key<?> key, @Nullable String value) {
        try {
            key.parse(value);
            return FormValidation.ok();
        } catch (InvalidInputException fault) {
            // It stands below the field, whose title is not the key.
            return FormValidation.error(fault.getMessage().replaceFirst("^" + key.name() + " must", "This must"));
        }
    }

    /** For the script that asks before a form is sent. */
    public static HttpResponse checkSection(Class<?> type, String json, Consumer<Map<String, Object>> reader) {
        try {
            reader.accept(filledIn(type, JSONObject.fromObject(json)));
            return HttpResponses.okJSON();
        } catch (InvalidInputException | JSONException fault) {
            return HttpResponses.errorJSON(String.valueOf(fault.getMessage()));
        }
    }

    /** The type's properties that were filled in, unchecked. An entry that was added but left empty is dropped. */
    public static Map<String, Object> filledIn(Class<?> type, JSONObject form) {
        Map<String, Object> values = new LinkedHashMap<>();
        for (DescribableParameter property : DescribableModel.of(type).getParameters()) {
            String name = property.getName();
            if (property.getType() instanceof ArrayType list && form.has(name)) {
                Class<?> entryType = (Class<?>) list.getElementType().getActualType();
                // A form sends one entry as an object, and several as an array.
                Stream<?> entries = JSONArray.fromObject(form.get(name)).stream();
                values.put(
                        name,
                        entries.map(entry -> filledIn(entryType, (JSONObject) entry))
                                .filter(entry -> !entry.isEmpty())
                                .toList());
            } else if (!form.optString(name).isBlank()) {
                values.put(name, form.optString(name));
            }
        }
        return values;
    }
}

package io.jenkins.plugins.fairlane.form;

import io.jenkins.plugins.fairlane.engine.input.Fields;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.sf.json.JSONObject;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.HttpResponses;
import org.kohsuke.stapler.StaplerRequest2;

/** The fields that make up one mapping of keys. */
@Restricted(NoExternalUse.class)
public record Form(List<Field> fields) {
    public static Form of(Field... fields) {
        return new Form(List.of(fields));
    }

    public Form and(Form more) {
        return new Form(Stream.concat(fields.stream(), more.fields.stream()).toList());
    }

    /** The values that are set, as text under the keys' usual spelling. */
    public Map<String, String> texts(Fields mapping) {
        Map<String, String> texts = new LinkedHashMap<>();
        for (Field field : fields) {
            String text = field.text(mapping.node(field.name()));
            if (text != null) {
                texts.put(field.name(), text);
            }
        }
        return Collections.unmodifiableMap(texts);
    }

    /** The fields that were filled in, unchecked. */
    public Map<String, String> submitted(JSONObject json) {
        Map<String, String> texts = new LinkedHashMap<>();
        for (Field field : fields) {
            String text = json.optString(field.name());
            if (!text.isBlank()) {
                texts.put(field.name(), text);
            }
        }
        return texts;
    }

    /** The field that a request to {@link Field#checkUrl} is about. */
    public Field checkedBy(StaplerRequest2 request) {
        return fields.stream()
                .filter(field -> request.getRestOfPath().equals("/" + field.id()))
                .findFirst()
                .orElseThrow(HttpResponses::notFound);
    }
}

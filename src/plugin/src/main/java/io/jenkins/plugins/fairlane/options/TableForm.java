package io.jenkins.plugins.fairlane.options;

import hudson.util.FormValidation;
import hudson.util.HttpResponses;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.input.Table;
import io.jenkins.plugins.fairlane.engine.policy.Amounts;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import jenkins.model.Jenkins;
import net.sf.json.JSONArray;
import net.sf.json.JSONException;
import net.sf.json.JSONObject;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;
import org.kohsuke.stapler.HttpResponse;
import org.kohsuke.stapler.QueryParameter;
import org.kohsuke.stapler.StaplerRequest2;
import org.kohsuke.stapler.verb.POST;

/**
 * A descriptor whose form has a field for each key of a table. What people type goes to the engine as text, since
 * Stapler's converters would read a wrong number as none.
 */
@Restricted(NoExternalUse.class)
public interface TableForm {
    Table table();

    /** What a field says while it is empty. */
    default String unset(Key<?> key) {
        return key.unset();
    }

    /** At {@code checkField/KEY}, for each field that has no check of its own. */
    @POST
    default FormValidation doCheckField(StaplerRequest2 request, @QueryParameter("value") @Nullable String value) {
        Jenkins.get().checkPermission(Jenkins.READ);
        Key<?> key = table().key(request.getRestOfPath().replace("/", "")).orElseThrow(HttpResponses::notFound);
        return check(key, value, TableForm::checkResources);
    }

    /** An unknown name is only a warning here, since the same form may be about to declare it. */
    private static FormValidation checkResources(Object valid) {
        try {
            if (valid instanceof Amounts amounts) {
                ResourceNames.get().requireKnownInForm(amounts);
            }
            return FormValidation.ok();
        } catch (InvalidInputException unknown) {
            return FormValidation.warning(
                    unknown.getMessage() + ". Resources that have not been saved yet are not known here.");
        }
    }

    /** @param further is asked about a value that is valid in itself */
    static <T> FormValidation check(Key<T> key, @Nullable String value, Function<T, FormValidation> further) {
        try {
            // The message stands below the field's title.
            T valid = key.titled("This").parse(value);
            return valid == null ? FormValidation.ok() : further.apply(valid);
        } catch (InvalidInputException fault) {
            return FormValidation.error(fault.withTitles());
        }
    }

    /** For the script that asks before a form is sent. A refusal's data say which field of which entry it is about. */
    default HttpResponse checkSection(String json, Consumer<Map<String, Object>> reader) {
        Jenkins.get().checkPermission(Jenkins.READ);
        try {
            reader.accept(filledIn(table(), JSONObject.fromObject(json)));
            return HttpResponses.okJSON();
        } catch (InvalidInputException fault) {
            JSONObject data = new JSONObject().elementOpt("key", fault.key());
            InvalidInputException.Entry entry = fault.entry();
            if (entry != null) {
                data.element("kind", entry.kind()).element("position", entry.position());
            }
            return HttpResponses.errorJSON(fault.withTitles(), data);
        } catch (JSONException fault) {
            return HttpResponses.errorJSON(String.valueOf(fault.getMessage()));
        }
    }

    /** The keys that were filled in, unchecked. An entry that was added but left empty is dropped. */
    static Map<String, Object> filledIn(Table table, JSONObject form) {
        Map<String, Object> values =
                table.each(key -> form.optString(key.name()).isBlank() ? null : form.optString(key.name()));
        for (Table list : table.lists()) {
            if (form.has(list.plural())) {
                // A form sends one entry as an object, and several as an array.
                Stream<?> entries = JSONArray.fromObject(form.get(list.plural())).stream();
                values.put(
                        list.plural(),
                        entries.map(entry -> filledIn(list, (JSONObject) entry))
                                .filter(entry -> !entry.isEmpty())
                                .toList());
            }
        }
        return values;
    }
}

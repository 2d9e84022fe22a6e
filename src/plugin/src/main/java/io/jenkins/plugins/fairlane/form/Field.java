package io.jenkins.plugins.fairlane.form;

import hudson.util.FormValidation;
import io.jenkins.plugins.fairlane.engine.input.InvalidInputException;
import io.jenkins.plugins.fairlane.engine.input.Key;
import io.jenkins.plugins.fairlane.engine.input.Keys;
import io.jenkins.plugins.fairlane.engine.policy.JobPatterns;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * One of the engine's keys as a form shows it.
 *
 * @param home the descriptor's class that serves this field's help and check
 * @param id names the field among those of its home
 * @param unset what holds while the field is empty
 * @param choices empty for free text
 */
@Restricted(NoExternalUse.class)
public record Field(Class<?> home, String id, Key<?> key, String title, String unset, List<String> choices) {
    public static Field of(Class<?> home, Key<?> key, String title) {
        return new Field(home, key.name(), key, title, "", List.of());
    }

    public Field withId(String otherId) {
        return new Field(home, otherId, key, title, unset, choices);
    }

    public Field whenUnset(Object value) {
        return new Field(home, id, key, title, spell(value), choices);
    }

    public Field choosing(Object[] values) {
        return new Field(
                home, id, key, title, unset, Stream.of(values).map(Field::spell).toList());
    }

    public Field trueOrFalse() {
        return choosing(new Boolean[] {true, false});
    }

    public String name() {
        return key.name();
    }

    /** The first entry of a drop-down list. */
    public String unsetChoice() {
        return unset.isEmpty() ? "Not set" : "Not set (" + unset + ")";
    }

    public String helpUrl() {
        return "/descriptor/" + home.getName() + "/help/" + id;
    }

    public String checkUrl() {
        return "/descriptor/" + home.getName() + "/check/" + id;
    }

    public FormValidation check(@Nullable String value) {
        try {
            key.parse(value);
            return FormValidation.ok();
        } catch (InvalidInputException fault) {
            return FormValidation.error(fault.getMessage());
        }
    }

    /** The value as one line that the form can show, or null if it is blank. A priority keeps its name. */
    @Nullable
    String text(@Nullable Object value) {
        Object typed = value instanceof Collection<?> items
                ? items.stream().filter(Objects::nonNull).map(Object::toString).collect(Collectors.joining(", "))
                : value;
        Object parsed = key.parse(typed);
        if (typed == null || parsed == null) {
            return null;
        }
        boolean spelledByEngine = !choices.isEmpty() || parsed instanceof Double || parsed instanceof JobPatterns;
        return spelledByEngine ? spell(parsed) : typed.toString().strip().replaceAll("\\R", " ");
    }

    private static String spell(Object value) {
        if (value instanceof Enum<?> choice) {
            return Keys.word(choice);
        }
        return value instanceof Double number ? Keys.plain(number) : value.toString();
    }
}

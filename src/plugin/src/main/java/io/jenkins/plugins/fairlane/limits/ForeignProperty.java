package io.jenkins.plugins.fairlane.limits;

import hudson.model.Job;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/** A job's or folder's property, or a cloud or its agent, from a plugin that need not be installed, read through the getters of its form. */
@Restricted(NoExternalUse.class)
public record ForeignProperty(Object property) {
    public static Optional<ForeignProperty> of(Object jobOrFolder, String type) {
        Object all = jobOrFolder instanceof Job<?, ?> job
                ? job.getAllProperties()
                : new ForeignProperty(jobOrFolder).get("getProperties");
        if (all instanceof Iterable<?> properties) {
            for (Object property : properties) {
                if (property.getClass().getName().equals(type)) {
                    return Optional.of(new ForeignProperty(property));
                }
            }
        }
        return Optional.empty();
    }

    public boolean is(String getter) {
        return Boolean.TRUE.equals(get(getter));
    }

    /** The elements of a list, or the parts of a text. */
    public List<String> parts(String getter, String separator) {
        Object value = get(getter);
        Stream<?> parts = value instanceof Collection<?> list
                ? list.stream()
                : Stream.of(Objects.toString(value, "").split(separator));
        return parts.map(String::valueOf).filter(part -> !part.isBlank()).toList();
    }

    /** 0 if it is not set. */
    public int number(String getter) {
        return get(getter) instanceof Integer number ? number : 0;
    }

    public String text(String getter) {
        return Objects.toString(get(getter), "");
    }

    /** What a getter gives, or each element of it. */
    public List<ForeignProperty> all(String getter) {
        Object value = get(getter);
        Stream<?> elements = value instanceof Collection<?> list ? list.stream() : Stream.ofNullable(value);
        return elements.map(ForeignProperty::new).toList();
    }

    public String type() {
        return property.getClass().getSimpleName();
    }

    /** Null also if it has no such getter. */
    public @Nullable Object get(String getter) {
        try {
            return property.getClass().getMethod(getter).invoke(property);
        } catch (ReflectiveOperationException missing) {
            return null;
        }
    }
}

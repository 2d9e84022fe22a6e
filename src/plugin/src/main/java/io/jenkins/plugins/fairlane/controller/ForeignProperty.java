package io.jenkins.plugins.fairlane.controller;

import hudson.model.Job;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kohsuke.accmod.Restricted;
import org.kohsuke.accmod.restrictions.NoExternalUse;

/**
 * A job's or folder's property, or a cloud or its agent, from a plugin that need not be installed, read through the
 * getters of its form. A getter that is missing, fails or gives another type throws {@link Unreadable}, since no value
 * would read as no limit.
 */
@Restricted(NoExternalUse.class)
public record ForeignProperty(Object property) {
    public static Optional<ForeignProperty> of(Object jobOrFolder, String type) {
        for (Object property : propertiesOf(jobOrFolder)) {
            if (isInstance(property, type)) {
                return Optional.of(new ForeignProperty(property));
            }
        }
        return Optional.empty();
    }

    /** As {@code instanceof}, for the full name of a class that need not be installed. */
    public static boolean isInstance(Object object, String type) {
        return Stream.<Class<?>>iterate(object.getClass(), Objects::nonNull, Class::getSuperclass)
                .anyMatch(kind -> kind.getName().equals(type));
    }

    /** For a getter that only some classes of a kind have. */
    public boolean has(String getter) {
        try {
            property.getClass().getMethod(getter);
            return true;
        } catch (NoSuchMethodException missing) {
            return false;
        } catch (LinkageError failure) {
            throw new Unreadable(this, getter, "fails with " + failure, failure);
        }
    }

    public boolean is(String getter) {
        return Boolean.TRUE.equals(read(getter, Boolean.class));
    }

    /** The elements of a list, or the parts of a text. */
    public List<String> parts(String getter, String separator) {
        Stream<?> parts = read(getter) instanceof Collection<?> list
                ? list.stream()
                : Stream.of(text(getter).split(separator));
        return parts.map(String::valueOf).filter(part -> !part.isBlank()).toList();
    }

    /** 0 if it is not set. */
    public int number(String getter) {
        return Objects.requireNonNullElse(read(getter, Integer.class), 0);
    }

    public String text(String getter) {
        return Objects.requireNonNullElse(read(getter, String.class), "");
    }

    /** What a getter gives, or each element of it. */
    public List<ForeignProperty> all(String getter) {
        return elementsOf(read(getter));
    }

    /** The same for a getter with one parameter. */
    public List<ForeignProperty> all(String getter, @Nullable Object argument) {
        return elementsOf(
                invoke(getter, () -> withParameterFor(getter, argument).invoke(property, argument)));
    }

    /** What a getter must give. */
    public ForeignProperty one(String getter) {
        Object value = read(getter);
        if (value == null) {
            throw new Unreadable(this, getter, "gives nothing", null);
        }
        return new ForeignProperty(value);
    }

    public String type() {
        return property.getClass().getSimpleName();
    }

    /** Null only if that is what the getter gives. */
    public @Nullable Object read(String getter) {
        return invoke(getter, () -> property.getClass().getMethod(getter).invoke(property));
    }

    private Method withParameterFor(String getter, @Nullable Object argument) throws NoSuchMethodException {
        return Stream.of(property.getClass().getMethods())
                .filter(method -> method.getName().equals(getter)
                        && method.getParameterCount() == 1
                        && (argument == null || method.getParameterTypes()[0].isInstance(argument)))
                .findFirst()
                .orElseThrow(() -> new NoSuchMethodException(getter));
    }

    private @Nullable Object invoke(String getter, Call call) {
        try {
            return call.make();
        } catch (NoSuchMethodException missing) {
            throw new Unreadable(this, getter, "is missing", missing);
        } catch (ReflectiveOperationException | LinkageError failure) {
            Throwable cause = failure instanceof InvocationTargetException ? failure.getCause() : failure;
            throw new Unreadable(this, getter, "fails with " + cause, cause);
        }
    }

    private <T> @Nullable T read(String getter, Class<T> type) {
        Object value = read(getter);
        if (value != null && !type.isInstance(value)) {
            throw new Unreadable(this, getter, "gives no " + type.getSimpleName(), null);
        }
        return type.cast(value);
    }

    private static List<ForeignProperty> elementsOf(@Nullable Object value) {
        Stream<?> elements = value instanceof Collection<?> list ? list.stream() : Stream.ofNullable(value);
        return elements.map(ForeignProperty::new).toList();
    }

    /** Not every item that holds jobs is a folder with properties. */
    private static Iterable<?> propertiesOf(Object jobOrFolder) {
        if (jobOrFolder instanceof Job<?, ?> job) {
            return job.getAllProperties();
        }
        ForeignProperty folder = new ForeignProperty(jobOrFolder);
        return folder.has("getProperties") && folder.read("getProperties") instanceof Iterable<?> all ? all : List.of();
    }

    private interface Call {
        @Nullable
        Object make() throws ReflectiveOperationException;
    }

    /** Another plugin is not as Fairlane knows it. The message is a sentence for administrators. */
    public static final class Unreadable extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final String getter;

        private Unreadable(ForeignProperty owner, String getter, String fault, @Nullable Throwable cause) {
            super(
                    "Fairlane cannot read " + owner.property().getClass().getName() + ": " + getter + "() " + fault
                            + ".",
                    cause);
            this.getter = getter;
        }

        public String getter() {
            return getter;
        }

        /** Whether the fault lies in the plugin's classes, and not in what somebody has configured. */
        public boolean isOfAnotherVersion() {
            Throwable cause = getCause();
            return cause == null || cause instanceof ReflectiveOperationException || cause instanceof LinkageError;
        }
    }
}

package io.jenkins.plugins.fairlane.testing;

import hudson.ExtensionList;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What Fairlane's extensions refer to, through its own objects and through collections. */
public final class Reachable {
    private static final String OWN = "io.jenkins.plugins.fairlane";

    private Reachable() {}

    /** Nothing may change those objects meanwhile. */
    public static List<Held> find(Predicate<Object> wanted) {
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        List<Held> found = new ArrayList<>();
        Deque<Held> open = new ArrayDeque<>();
        ExtensionList.lookup(Object.class).stream()
                .filter(extension -> isOwn(extension.getClass()))
                .forEach(extension ->
                        open.add(new Held(extension, extension.getClass().getSimpleName())));
        while (!open.isEmpty()) {
            Held next = open.remove();
            if (next.object() != null && seen.add(next.object())) {
                if (wanted.test(next.object())) {
                    found.add(next);
                }
                elementsOf(next.object()).forEach(element -> open.add(new Held(element, next.path())));
                open.addAll(fieldsOf(next));
            }
        }
        return found;
    }

    private static Stream<?> elementsOf(Object holder) {
        if (holder instanceof Map<?, ?> map) {
            return Stream.concat(map.keySet().stream(), map.values().stream());
        }
        if (holder instanceof Object[] array) {
            return Arrays.stream(array);
        }
        return holder instanceof Collection<?> collection ? collection.stream() : Stream.empty();
    }

    private static List<Held> fieldsOf(Held holder) {
        List<Held> values = new ArrayList<>();
        for (Class<?> type = holder.object().getClass(); isOwn(type); type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (!field.getType().isPrimitive()) {
                    Object owner = Modifier.isStatic(field.getModifiers()) ? null : holder.object();
                    values.add(
                            new Held(Fields.read(type, field.getName(), owner), holder.path() + "." + field.getName()));
                }
            }
        }
        return values;
    }

    private static boolean isOwn(Class<?> type) {
        return type.getName().startsWith(OWN) && !type.getName().startsWith(OWN + ".testing");
    }

    /** @param path the fields that lead to it, for a failure's message */
    public record Held(Object object, String path) {}
}

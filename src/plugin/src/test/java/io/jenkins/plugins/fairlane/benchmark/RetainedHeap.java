package io.jenkins.plugins.fairlane.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.ExtensionComponent;
import hudson.ExtensionFinder;
import hudson.ExtensionList;
import hudson.model.Hudson;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import jenkins.model.Jenkins;

/**
 * Adds up the objects that Fairlane's extensions reach without passing through one of Jenkins'. Texts and collections
 * that they share with Jenkins count too. Sizes are those of a 64-bit JVM with compressed references.
 */
final class RetainedHeap {
    private static final int HOLDERS_SHOWN = 40;

    private static final int OBJECT_HEADER = 12;
    private static final int ARRAY_HEADER = 16;
    private static final Map<Class<?>, Integer> SIZES_OTHER_THAN_FOUR =
            Map.of(long.class, 8, double.class, 8, short.class, 2, char.class, 2, byte.class, 1, boolean.class, 1);
    private static final Set<String> PLAIN_PACKAGES =
            Set.of("java.util", "java.util.concurrent", "java.util.concurrent.atomic");

    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Deque<Reached> unvisited = new ArrayDeque<>();
    private final Map<Class<?>, List<Field>> fields = new HashMap<>();

    private RetainedHeap() {}

    static double megabytes() throws IllegalAccessException {
        return new RetainedHeap().bytes() / 1e6;
    }

    private long bytes() throws IllegalAccessException {
        for (ExtensionFinder finder : ExtensionList.lookup(ExtensionFinder.class)) {
            finder.find(Object.class, (Hudson) Jenkins.get()).stream()
                    .map(ExtensionComponent::getInstance)
                    .filter(Contender::isFairlanes)
                    .forEach(extension -> reach(extension, "extensions"));
        }
        assertThat(seen.contains(Scheduler.get())).as("found the scheduler").isTrue();
        Map<String, Long> byHolder = new HashMap<>();
        while (!unvisited.isEmpty()) {
            Reached next = unvisited.remove();
            long size = next.object().getClass().isArray() ? visitArray(next) : visitObject(next);
            byHolder.merge(next.holder(), (size + 7) / 8 * 8, Long::sum);
        }
        byHolder.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(HOLDERS_SHOWN)
                .forEach(holder -> System.out.println(holder.getKey() + " holds " + holder.getValue() / 1000 + " kB"));
        return byHolder.values().stream().mapToLong(Long::longValue).sum();
    }

    private long visitArray(Reached reached) {
        Object array = reached.object();
        if (array instanceof Object[] elements) {
            Arrays.stream(elements).forEach(element -> reach(element, reached.holder()));
        }
        return ARRAY_HEADER
                + (long) Array.getLength(array) * sizeOf(array.getClass().getComponentType());
    }

    private long visitObject(Reached reached) throws IllegalAccessException {
        Object object = reached.object();
        boolean own = Contender.FAIRLANE.owns(object);
        long size = OBJECT_HEADER;
        for (Field field : fields.computeIfAbsent(object.getClass(), RetainedHeap::fieldsOf)) {
            size += sizeOf(field.getType());
            if (!field.getType().isPrimitive()) {
                reach(
                        field.get(object),
                        own ? object.getClass().getSimpleName() + "." + field.getName() : reached.holder());
            }
        }
        return size;
    }

    private void reach(Object object, String holder) {
        if (object != null && counts(object) && seen.add(object)) {
            unvisited.add(new Reached(object, holder));
        }
    }

    private static boolean counts(Object object) {
        return object instanceof String
                || object instanceof Number
                || object.getClass().isArray()
                || Contender.FAIRLANE.owns(object)
                || PLAIN_PACKAGES.contains(object.getClass().getPackageName());
    }

    private static int sizeOf(Class<?> type) {
        return SIZES_OTHER_THAN_FOUR.getOrDefault(type, 4);
    }

    private static List<Field> fieldsOf(Class<?> type) {
        return Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                .flatMap(declaring -> Arrays.stream(declaring.getDeclaredFields()))
                .filter(field -> !Modifier.isStatic(field.getModifiers()))
                .filter(field -> field.getType().isPrimitive() || field.trySetAccessible())
                .toList();
    }

    /** @param holder the last of Fairlane's fields on the shortest way to it, by which the log lists the largest */
    private record Reached(Object object, String holder) {}
}

package io.jenkins.plugins.fairlane.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import hudson.ExtensionComponent;
import hudson.ExtensionFinder;
import hudson.ExtensionList;
import hudson.model.FreeStyleProject;
import hudson.model.Hudson;
import hudson.model.Queue;
import io.jenkins.plugins.fairlane.engine.history.SavedMemory;
import io.jenkins.plugins.fairlane.queue.Scheduler;
import io.jenkins.plugins.fairlane.status.StatusUpdater;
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
    private static final int JOBS = 10_000;
    private static final int AGENTS = 1_000;

    private static final int OBJECT_HEADER = 12;
    private static final int ARRAY_HEADER = 16;
    private static final Map<Class<?>, Integer> SIZES_OTHER_THAN_FOUR =
            Map.of(long.class, 8, double.class, 8, short.class, 2, char.class, 2, byte.class, 1, boolean.class, 1);
    private static final Set<String> PLAIN_PACKAGES =
            Set.of("java.util", "java.util.concurrent", "java.util.concurrent.atomic");

    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Deque<Object> unvisited = new ArrayDeque<>();
    private final Map<Class<?>, List<Field>> fields = new HashMap<>();

    private RetainedHeap() {}

    /** Every job has run once, and has another task running or waiting. */
    static Samples measure(Arena arena) throws Exception {
        Queue queue = Jenkins.get().getQueue();
        arena.switchboard().select(Contender.FAIRLANE);
        arena.agents().provide(AGENTS, Agents.EXECUTORS);
        List<FreeStyleProject> jobs = arena.jobs().ordinary(JOBS);
        int executors = AGENTS * Agents.EXECUTORS;
        for (int from = 0; from < JOBS; from += AGENTS) {
            new Batch(AGENTS, jobs.subList(from, from + AGENTS), "any")
                    .submit()
                    .awaitAllRunning()
                    .finish();
        }
        arena.agents().provide(AGENTS, Agents.EXECUTORS);
        Batch load = new Batch(JOBS, jobs, "any").submit();
        Agents.await("the farm is full", () -> load.unstarted() == JOBS - executors);
        // The page's status, and what each task's log has been told, count too.
        queue.scheduleMaintenance().get();
        StatusUpdater.get().refresh();
        Samples megabytes = new Samples();
        Queue.withLock(() -> {
            queue.maintain();
            assertThat(Scheduler.get().report().snapshot().waiting()).hasSize(JOBS - executors);
            assertThat(Scheduler.get().report().snapshot().running()).hasSize(executors);
            assertThat(Scheduler.get().report().snapshot().fleet().hosts()).hasSizeGreaterThanOrEqualTo(AGENTS);
            SavedMemory history = Scheduler.get().freeze().memory().get();
            assertThat(history.jobs()).hasSizeGreaterThanOrEqualTo(JOBS);
            assertThat(history.agents()).hasSize(AGENTS);
            megabytes.add(Contender.FAIRLANE, new RetainedHeap().bytes() / 1e6);
            queue.clear();
            return null;
        });
        load.finish();
        return megabytes;
    }

    private long bytes() throws IllegalAccessException {
        for (ExtensionFinder finder : ExtensionList.lookup(ExtensionFinder.class)) {
            finder.find(Object.class, (Hudson) Jenkins.get()).stream()
                    .map(ExtensionComponent::getInstance)
                    .filter(Contender::isFairlanes)
                    .forEach(this::reach);
        }
        assertThat(seen.contains(Scheduler.get())).as("found the scheduler").isTrue();
        long total = 0;
        while (!unvisited.isEmpty()) {
            Object next = unvisited.pop();
            long size = next.getClass().isArray() ? visitArray(next) : visitObject(next);
            total += (size + 7) / 8 * 8;
        }
        return total;
    }

    private long visitArray(Object array) {
        if (array instanceof Object[] elements) {
            Arrays.stream(elements).forEach(this::reach);
        }
        return ARRAY_HEADER
                + (long) Array.getLength(array) * sizeOf(array.getClass().getComponentType());
    }

    private long visitObject(Object object) throws IllegalAccessException {
        long size = OBJECT_HEADER;
        for (Field field : fields.computeIfAbsent(object.getClass(), RetainedHeap::fieldsOf)) {
            size += sizeOf(field.getType());
            if (!field.getType().isPrimitive()) {
                reach(field.get(object));
            }
        }
        return size;
    }

    private void reach(Object object) {
        if (object != null && counts(object) && seen.add(object)) {
            unvisited.push(object);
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
}

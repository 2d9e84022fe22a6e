package io.jenkins.plugins.fairlane.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.TypeToken;
import hudson.ExtensionComponent;
import hudson.ExtensionList;
import hudson.Util;
import hudson.init.Initializer;
import hudson.init.Terminator;
import hudson.model.Descriptor;
import hudson.model.Item;
import hudson.model.LoadBalancer;
import hudson.model.PeriodicWork;
import hudson.model.Queue;
import hudson.model.Run;
import hudson.model.Slave;
import io.jenkins.plugins.fairlane.settings.FairlaneSettings;
import io.jenkins.plugins.fairlane.ticket.Ticket;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import jenkins.model.Jenkins;
import jenkins.util.AtmostOneTaskExecutor;
import org.junit.platform.commons.support.ReflectionSupport;
import org.jvnet.hudson.annotation_indexer.Index;

/**
 * Gives an empty Jenkins a Fairlane that remembers nothing: it stops the plugin, deletes its files, makes its extensions
 * anew and starts it as an upload would. The tests' own extensions are made anew too.
 */
final class Reinstallation {
    private static final String OWN = "io.jenkins.plugins.fairlane.";
    private static final List<Method> TERMINATORS = ownMethods(Terminator.class).toList();
    private static final List<Method> INITIALIZERS = ownMethods(Initializer.class)
            .sorted(Comparator.comparing(
                    method -> method.getAnnotation(Initializer.class).after()))
            .toList();

    private Reinstallation() {}

    static void run() throws Exception {
        try (StoppedTimer timer = new StoppedTimer()) {
            timer.stop();
            stop();
            forget();
            INITIALIZERS.forEach(method -> ReflectionSupport.invokeMethod(method, null));
        }
    }

    private static void forget() throws Exception {
        for (File file : Jenkins.get().getRootDir().listFiles()) {
            if (file.getName().toLowerCase(Locale.ROOT).contains("fairlane")) {
                Util.deleteRecursive(file);
            }
        }
        FairlaneSettings.get().load();
        Set<Object> former = renewExtensions();

        assertThat(FairlaneSettings.get().toMap()).as("settings left").isEmpty();
        assertThat(Reachable.find(held -> former.contains(held)
                        || Stream.of(Ticket.class, Item.class, Run.class, Slave.class)
                                .anyMatch(type -> type.isInstance(held))))
                .as("what Fairlane still holds of the test")
                .isEmpty();
    }

    private static void stop() throws Exception {
        Queue queue = Jenkins.get().getQueue();
        Queue.withLock(() -> {
            queue.setSorter(null);
            queue.setLoadBalancer(LoadBalancer.CONSISTENT_HASH);
        });
        Patience.await("Fairlane's threads to rest", Reinstallation::isIdle);
        TERMINATORS.forEach(method -> ReflectionSupport.invokeMethod(method, null));
        Patience.await("Fairlane's threads to end", Reinstallation::isIdle);
    }

    private static boolean isIdle() {
        return Thread.getAllStackTraces().entrySet().stream()
                .filter(thread -> thread.getKey() != Thread.currentThread())
                .flatMap(thread -> Stream.of(thread.getValue()))
                .map(StackTraceElement::getClassName)
                .noneMatch(type -> type.startsWith(OWN) && !type.startsWith(StoppedTimer.class.getName()));
    }

    /** Returns those that it has replaced. */
    private static Set<Object> renewExtensions() throws ReflectiveOperationException {
        Map<Object, Object> successors = new IdentityHashMap<>();
        Set<Class<?>> points = new HashSet<>();
        for (Object extension : ExtensionList.lookup(Object.class)) {
            // Jenkins keeps descriptors and periodic work outside its lists as well.
            if (!hasState(extension.getClass()) || extension instanceof Descriptor) {
                continue;
            }
            if (extension instanceof PeriodicWork) {
                resetFields(extension);
            } else {
                successors.put(extension, ReflectionSupport.newInstance(extension.getClass()));
                points.addAll(TypeToken.of(extension.getClass()).getTypes().rawTypes());
            }
        }
        for (Object successor : successors.values()) {
            redirect(successor, successors);
        }
        // Also lists that nobody has asked for yet, which would later be filled with the first instances.
        for (Class<?> point : points) {
            ExtensionList<?> list = ExtensionList.lookup(point);
            List<ExtensionComponent<?>> components = new ArrayList<>();
            for (ExtensionComponent<?> component : list.getComponents()) {
                Object successor = successors.get(component.getInstance());
                components.add(
                        successor == null ? component : new ExtensionComponent<>(successor, component.ordinal()));
            }
            // Removing and adding would lose the ordinal, and leave a moment without the extension.
            Fields.write(ExtensionList.class, "extensions", list, components);
        }
        return successors.keySet();
    }

    /** What a constructor has looked up is about to be replaced too. */
    private static void redirect(Object extension, Map<Object, Object> successors) throws ReflectiveOperationException {
        Class<?> type = extension.getClass();
        for (Field field : type.getDeclaredFields()) {
            Object successor = successors.get(Fields.read(type, field.getName(), extension));
            if (successor != null) {
                Fields.write(type, field.getName(), extension, successor);
            }
        }
    }

    private static void resetFields(Object extension) throws ReflectiveOperationException {
        Class<?> type = extension.getClass();
        Object fresh = ReflectionSupport.newInstance(type);
        for (Field field : type.getDeclaredFields()) {
            // Such an executor would go on calling the other instance.
            if (!Modifier.isStatic(field.getModifiers()) && field.getType() != AtmostOneTaskExecutor.class) {
                Fields.write(type, field.getName(), extension, Fields.read(type, field.getName(), fresh));
            }
        }
    }

    private static boolean hasState(Class<?> type) {
        return type.getName().startsWith(OWN)
                && (hasState(type.getSuperclass())
                        || Stream.of(type.getDeclaredFields())
                                .anyMatch(field -> !Modifier.isStatic(field.getModifiers())));
    }

    private static Stream<Method> ownMethods(Class<? extends Annotation> annotation) {
        try {
            return StreamSupport.stream(
                            Index.list(annotation, Reinstallation.class.getClassLoader(), Method.class)
                                    .spliterator(),
                            false)
                    .filter(method -> method.getDeclaringClass().getName().startsWith(OWN));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}

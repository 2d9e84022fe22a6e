package io.jenkins.plugins.fairlane.testing;

import java.lang.reflect.Field;

/** For the few things that Jenkins and its test harness offer no method for. */
final class Fields {
    private Fields() {}

    static Object read(Class<?> type, String name, Object owner) {
        try {
            return open(type, name).get(owner);
        } catch (ReflectiveOperationException failure) {
            throw new IllegalStateException(failure);
        }
    }

    static void write(Class<?> type, String name, Object owner, Object value) throws ReflectiveOperationException {
        open(type, name).set(owner, value);
    }

    private static Field open(Class<?> type, String name) throws NoSuchFieldException {
        Field field = type.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }
}
